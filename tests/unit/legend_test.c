// Legends as files.
#include "common/base/memory.h"
#include "server/formats/image/legend.h"

#include "tests/unit/support/expect.h"

static bool convert(const char *content, char text[LONG_TEXT_SIZE], Error *error) {
    FILE *file = fmemopen((char *)content, strlen(content), "rb");
    bool read = legend_from_file(file, text, error);
    fclose(file);
    return read;
}

TEST(a_legend_is_the_same_from_each_program) {
    static const char *const files[] = {
        "-10.5 0 0 255\n1200 255 128 0\nnv 0 0 0 0\n",
        ("# QGIS Generated Color Map Export File\nINTERPOLATION:INTERPOLATED\n"
         "-10.5,0,0,255,255,-10.5\n1200,255,128,0,255,above 1200 m\n"),
        "\xef\xbb\xbfSheet 12;;\r\nColour;Height\r\n#0000FF;-10,5;sea\r\n;;\r\n#ff8000;1.200,0\r\n",
        "Name,Red,Green,Blue,Height (m)\nsea,0,0,255,-10.5\nhigh ground,255,128,0,1200",
        "#0000ff = -10.5\n#ff8000 = 1200\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        char text[LONG_TEXT_SIZE];
        Error error = {0};
        convert(files[i], text, &error);
        assert_string_equal(error.message, "");
        assert_string_equal(text, "0000ff=-10.5,ff8000=1200,");
    }
}

TEST(a_line_that_is_no_entry_is_never_passed_over) {
    static const char *const files[] = {
        "Title\n50% 0 0 255\n",      "Title\nn/a,0,0,255\n",       "0 #0000ff\n#ff8000,high\n",
        "0 #0000ff\n#ff8000,20,5\n", "0 #0000ff\n1,200 #ff8000\n", "0 #0000ff\n9 255 256 0\n",
        "0 #0000ff\nyellow, 20\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        char text[LONG_TEXT_SIZE];
        Error error;
        assert_false(convert(files[i], text, &error));
        assert_contains(error.message, "line 2: ");
    }
}

TEST(a_legend_too_long_for_a_query_is_refused) {
    char content[4000] = "";
    for (int i = 0; i < 200; i++) {
        snprintf(content + strlen(content), 32, "%d 0 0 %d\n", i, i);
    }
    char text[LONG_TEXT_SIZE];
    Error error;
    assert_false(convert(content, text, &error));
    assert_contains(error.message, "too many colours");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_legend_is_the_same_from_each_program),
        cmocka_unit_test(a_line_that_is_no_entry_is_never_passed_over),
        cmocka_unit_test(a_legend_too_long_for_a_query_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
