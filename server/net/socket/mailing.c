#include "server/net/socket/mailing.h"

#include "common/base/memory.h"

#include <poll.h>
#include <stdbool.h>

void mailing_add(Mailing *mailing, struct lws *wsi) {
    mailing->wsis = memory_grow(mailing->wsis, mailing->count, sizeof(struct lws *));
    mailing->wsis[mailing->count++] = wsi;
}

void mailing_send(Mailing *mailing) {
    if (mailing->count == 0) {
        return;
    }
    struct pollfd *polled = memory_new(mailing->count, sizeof *polled);
    for (int i = 0; i < mailing->count; i++) {
        polled[i] = (struct pollfd){.fd = lws_get_socket_fd(mailing->wsis[i]), .events = POLLOUT};
    }
    bool has_polled = poll(polled, mailing->count, 0) >= 0;
    for (int i = 0; i < mailing->count; i++) {
        if (has_polled && polled[i].revents == POLLOUT) {
            lws_service_fd(lws_get_context(mailing->wsis[i]), &polled[i]);
        } else {
            lws_callback_on_writable(mailing->wsis[i]);
        }
    }
    free(polled);
    free(mailing->wsis);
    *mailing = (Mailing){0};
}
