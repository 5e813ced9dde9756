// libwebsockets on our loop: it hands each connection's events to an Exchange or a Session.
#pragma once

#include "server/net/session/session.h"
#include "server/net/site.h"

typedef struct {
    const Site *site;
    Sessions sessions;
    uv_loop_t *loop;
    struct lws_context *context;
    struct lws_vhost *vhost;
} Web;

bool web_start(Web *web, uv_loop_t *loop, Api *api, const Site *site, Error *error);

// Takes over a connected socket. Its first argument is the Web.
void web_adopt(void *web, int connection);

// Drops every connection. The library needs this called twice: before the loop runs out of work,
// and after.
void web_stop(Web *web);
