#include "server/net/socket/mailing.h"

#include <poll.h>

enum {
    BATCH = 64 // sockets; between one and two milliseconds of sending
};

void mailing_add(Mailing *mailing, Recipient *recipient) {
    if (!recipient->mailing) {
        recipient->mailing = mailing;
        TAILQ_INSERT_TAIL(mailing, recipient, link);
    }
}

void mailing_remove(Recipient *recipient) {
    if (recipient->mailing) {
        TAILQ_REMOVE(recipient->mailing, recipient, link);
        recipient->mailing = NULL;
    }
}

// Serving a socket may close it, but no other.
bool mailing_send_some(Mailing *mailing) {
    struct lws *wsis[BATCH];
    struct pollfd polled[BATCH];
    int count = 0;
    for (; count < BATCH && !TAILQ_EMPTY(mailing); count++) {
        Recipient *recipient = TAILQ_FIRST(mailing);
        mailing_remove(recipient);
        wsis[count] = recipient->wsi;
        polled[count] = (struct pollfd){.fd = lws_get_socket_fd(recipient->wsi), .events = POLLOUT};
    }
    bool has_polled = count > 0 && poll(polled, count, 0) >= 0;
    for (int i = 0; i < count; i++) {
        if (has_polled && polled[i].revents == POLLOUT) {
            lws_service_fd(lws_get_context(wsis[i]), &polled[i]);
        } else {
            lws_callback_on_writable(wsis[i]);
        }
    }
    return !TAILQ_EMPTY(mailing);
}
