// Gives many connections their writable callback at once.
//
// Asking the library for each one's costs four epoll_ctl() calls on libuv, which is as much as the
// write itself. One poll() finds those that are writable already, and lws_service_fd() then serves
// them for two. The rest wait for their callback as usual.
#pragma once

#include <libwebsockets.h>

// A zeroed one is empty. Send it before the loop turns again.
typedef struct {
    struct lws **wsis;
    int count;
} Mailing;

void mailing_add(Mailing *mailing, struct lws *wsi);

// Leaves it empty. Any callback of those connections may come from within this, so it is not for
// use in one of the library's own.
void mailing_send(Mailing *mailing);
