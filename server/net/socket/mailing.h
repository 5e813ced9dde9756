// Gives many connections their writable callback in batches.
//
// Asking the library for each one's costs four epoll_ctl() calls on libuv, which is as much as the
// write itself. One poll() finds those that are writable already, and lws_service_fd() then serves
// them for two. The rest wait for their callback as usual.
#pragma once

#include <libwebsockets.h>
#include <stdbool.h>
#include <sys/queue.h>

typedef TAILQ_HEAD(Mailing, Recipient) Mailing;

// A connection's place in a mailing. Start with all but `wsi` zeroed.
typedef struct Recipient {
    struct lws *wsi;
    Mailing *mailing; // NULL while it is in none
    TAILQ_ENTRY(Recipient) link;
} Recipient;

// These two pass over one that is in already, or is not. Remove it before its connection is gone.
void mailing_add(Mailing *mailing, Recipient *recipient);
void mailing_remove(Recipient *recipient);

// Serves the first few, and returns whether any are left. Any callback of those connections may
// come from within this, so it is not for use in one of the library's own.
bool mailing_send_some(Mailing *mailing);
