// The names under which this server may be reached. Refusing every other Host stops DNS rebinding,
// and refusing every other Origin stops another site's page from using a visitor's browser.
#pragma once

#include "common/base/error.h"

enum {
    SITE_TEXT_SIZE = 200
};

typedef struct {
    char listen_host[SITE_TEXT_SIZE]; // without brackets
    int port;
    char public_url[SITE_TEXT_SIZE]; // SCHEME://HOST[:PORT], or empty
} Site;

// `public_url` may be NULL if `listen` is on loopback.
bool site_init(Site *site, const char *listen, const char *public_url, Error *error);

// What the person who starts the server should know about tokens on the way to it; or NULL.
const char *site_warning(const Site *site);

// Takes the two headers; `origin` is empty if there was none.
bool site_check(const Site *site, const char *host, const char *origin, Error *error);

// A new string: how links begin, for one who asked with this Host; with NULL, for the person who
// started the server.
char *site_url(const Site *site, const char *host);
