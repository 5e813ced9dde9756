#include "common/base/memory.h"
#include "server/net/site.h"

#include "tests/unit/support/expect.h"

static const struct {
    const char *listen, *public_url, *host, *origin;
    bool is_let_in;
} cases[] = {
    {"127.0.0.1:80", NULL, "127.0.0.1:80", "", true},
    {"127.0.0.1:80", NULL, "LocalHost:9000", "http://localhost:9000", true},
    {"127.0.0.1:80", NULL, "[::1]:80", "http://[::1]:80", true},
    {"127.0.0.1:80", NULL, "", "", false},
    {"127.0.0.1:80", NULL, "other.example", "", false},
    {"127.0.0.1:80", NULL, "127.0.0.1.other.example", "", false},
    {"127.0.0.1:80", NULL, "localhost:80@other.example", "", false},
    {"127.0.0.1:80", NULL, "192.0.2.1", "", false},
    {"127.0.0.1:80", NULL, "localhost:80", "http://localhost:81", false},
    {"127.0.0.1:80", NULL, "localhost:80", "http://localhost:80.other.example", false},
    {"127.0.0.1:80", NULL, "localhost:80", "null", false},
    {"0.0.0.0:80", "http://own.example", "192.0.2.1", "http://192.0.2.1", true},
    {"0.0.0.0:80", "http://own.example", "other.example", "http://other.example", false},
    {"127.0.0.1:80", "https://own.example/", "own.example", "https://own.example", true},
    {"127.0.0.1:80", "https://own.example", "127.0.0.1:80", "https://own.example", true},
    {"127.0.0.1:80", "https://own.example", "own.example", "https://other.example", false},
};

TEST(only_its_own_host_and_origin_are_let_in) {
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Site site;
        Error error;
        assert_true(site_init(&site, cases[i].listen, cases[i].public_url, &error));
        if (site_check(&site, cases[i].host, cases[i].origin, &error) != cases[i].is_let_in) {
            fail_msg("Host '%s' with Origin '%s'", cases[i].host, cases[i].origin);
        }
    }
}

TEST(a_malformed_address_is_refused_by_its_flag) {
    static const char *const listens[] = {"7420", "localhost", ":7420", "a:65536", "[::1", "a:1x"};
    Site site;
    Error error;
    for (int i = 0; i < COUNT_OF(listens); i++) {
        assert_false(site_init(&site, listens[i], NULL, &error));
        assert_contains(error.message, "--listen");
    }
    assert_false(site_init(&site, "[::1]:0", "own.example", &error));
    assert_false(site_init(&site, "[::1]:0", "https://own.example/path", &error));
    assert_contains(error.message, "--public-url");
}

// serve() binds nothing until site_init() has agreed.
TEST(listening_beyond_loopback_needs_the_public_address) {
    static const char *const listens[] = {"0.0.0.0:80", "[::]:80", "192.0.2.1:80", "own.example:80",
                                          "0:80"};
    for (int i = 0; i < COUNT_OF(listens); i++) {
        Site site;
        Error error;
        assert_false(site_init(&site, listens[i], NULL, &error));
        assert_contains(error.message, "--public-url");
    }
}

static const char *warning_for(const char *listen, const char *public_url) {
    Site site;
    Error error;
    assert_true(site_init(&site, listen, public_url, &error));
    return site_warning(&site);
}

TEST(it_warns_wherever_tokens_leave_the_machine_without_tls) {
    assert_null(warning_for("127.0.0.1:80", NULL));
    assert_null(warning_for("127.0.0.1:80", "http://localhost:8080"));
    assert_null(warning_for("[::1]:80", "https://own.example"));
    assert_contains(warning_for("127.0.0.1:80", "http://own.example"), "there is no TLS");
    assert_contains(warning_for("0.0.0.0:80", "http://localhost"), "there is no TLS");
    assert_contains(warning_for("192.0.2.1:80", "https://own.example"), "only the proxy");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_its_own_host_and_origin_are_let_in),
        cmocka_unit_test(a_malformed_address_is_refused_by_its_flag),
        cmocka_unit_test(listening_beyond_loopback_needs_the_public_address),
        cmocka_unit_test(it_warns_wherever_tokens_leave_the_machine_without_tls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
