#include "server/net/site.h"

#include "common/base/text.h"

#include <arpa/inet.h>
#include <string.h>

// Splits HOST[:PORT] or [HOST][:PORT]. The port is -1 if there is none.
static bool split_authority(const char *text, char host[SITE_TEXT_SIZE], int *port) {
    bool is_bracketed = text[0] == '[';
    const char *start = text + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":/");
    if (length == 0 || length >= SITE_TEXT_SIZE || (is_bracketed && start[length] != ']')) {
        return false;
    }
    text_copy(host, length + 1, start);
    const char *rest = start + length + is_bracketed;
    int64_t number = -1;
    if (*rest && (*rest != ':' || !text_to_count(rest + 1, &number) || number > 65535)) {
        return false;
    }
    *port = (int)number;
    return true;
}

// What follows http:// or https://; NULL for any other scheme.
static const char *after_scheme(const char *url) {
    if (strncasecmp(url, "http://", strlen("http://")) == 0) {
        return url + strlen("http://");
    }
    return strncasecmp(url, "https://", strlen("https://")) == 0 ? url + strlen("https://") : NULL;
}

static bool public_host(const Site *site, char host[SITE_TEXT_SIZE]) {
    const char *authority = after_scheme(site->public_url);
    int port;
    return authority && split_authority(authority, host, &port);
}

static bool is_loopback(const char *host) {
    struct in_addr address;
    bool is_loopback_v4 =
        inet_pton(AF_INET, host, &address) == 1 && ntohl(address.s_addr) >> 24 == 127;
    return is_loopback_v4 || strcasecmp(host, "localhost") == 0 || strcmp(host, "::1") == 0;
}

bool site_init(Site *site, const char *listen, const char *public_url, Error *error) {
    *site = (Site){0};
    if (!split_authority(listen, site->listen_host, &site->port) || site->port < 0) {
        return fail(error, ERROR_INVALID,
                    "--listen takes HOST:PORT, such as 127.0.0.1:7420 or [::1]:7420, not '%s'",
                    listen);
    }
    if (!public_url) {
        return is_loopback(site->listen_host) ||
               fail(error, ERROR_INVALID,
                    "other machines could reach %s, so give the address that people will use, as "
                    "in --public-url https://terrain.example",
                    listen);
    }
    text_copy(site->public_url, sizeof site->public_url, public_url);
    if (text_ends_with(site->public_url, "/")) {
        site->public_url[strlen(site->public_url) - 1] = '\0';
    }
    char host[SITE_TEXT_SIZE];
    return public_host(site, host) ||
           fail(error, ERROR_INVALID,
                "--public-url takes an address with no path, such as https://terrain.example, not "
                "'%s'",
                public_url);
}

static bool is_numeric(const char *host) {
    struct in6_addr address;
    return inet_pton(AF_INET, host, &address) == 1 || inet_pton(AF_INET6, host, &address) == 1;
}

static bool listens_everywhere(const Site *site) {
    return strcmp(site->listen_host, "0.0.0.0") == 0 || strcmp(site->listen_host, "::") == 0;
}

const char *site_warning(const Site *site) {
    char public[SITE_TEXT_SIZE];
    bool is_exposed = !is_loopback(site->listen_host);
    bool is_published = public_host(site, public) && !is_loopback(public);
    bool has_tls = strncasecmp(site->public_url, "https://", strlen("https://")) == 0;
    if (!has_tls && (is_exposed || is_published)) {
        return "there is no TLS, so whoever is on the network can read tokens and worlds; put a "
               "TLS proxy in front, and give its https:// address as --public-url";
    }
    return is_exposed ? "this port has no TLS: let only the proxy reach it, over a private network"
                      : NULL;
}

// The port is not compared: a tunnel or a container changes it, and rebinding needs a name.
static bool is_own_host(const Site *site, const char *authority) {
    char host[SITE_TEXT_SIZE];
    char public[SITE_TEXT_SIZE];
    int port;
    if (!split_authority(authority, host, &port)) {
        return false;
    }
    return is_loopback(host) || strcasecmp(host, site->listen_host) == 0 ||
           (listens_everywhere(site) && is_numeric(host)) ||
           (public_host(site, public) && strcasecmp(host, public) == 0);
}

bool site_check(const Site *site, const char *host, const char *origin, Error *error) {
    if (!is_own_host(site, host)) {
        return fail(error, ERROR_FORBIDDEN,
                    "the Host '%s' is not this server's; to serve under that name, start it with "
                    "--public-url",
                    host);
    }
    const char *authority = after_scheme(origin);
    if (*origin && strcasecmp(origin, site->public_url) != 0 &&
        (!authority || strcasecmp(authority, host) != 0)) {
        return fail(error, ERROR_FORBIDDEN, "pages from the Origin '%s' may not use this server",
                    origin);
    }
    return true;
}

char *site_url(const Site *site, const char *host) {
    if (site->public_url[0]) {
        return text_format("%s", site->public_url);
    }
    if (host) {
        return text_format("http://%s", host);
    }
    const char *own = listens_everywhere(site) ? "127.0.0.1" : site->listen_host;
    return strchr(own, ':') ? text_format("http://[%s]:%d", own, site->port)
                            : text_format("http://%s:%d", own, site->port);
}
