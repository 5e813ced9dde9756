// The messages that wait to be written to one socket.
#pragma once

#include "server/net/socket/parcel.h"

#include <libwebsockets.h>
#include <stdbool.h>
#include <sys/queue.h>

typedef struct Outgoing Outgoing;

typedef struct {
    STAILQ_HEAD(, Outgoing) messages;
    int64_t bytes; // that it would hold if it shared nothing
    int64_t
        kept_bytes; // at most, of a message that the kernel did not take whole: the library's copy
    int64_t *held_bytes; // by all sockets, where a parcel counts once
} SendQueue;

void send_queue_init(SendQueue *queue, int64_t *held_bytes);
void send_queue_clear(SendQueue *queue);
bool send_queue_is_empty(const SendQueue *queue);

// The message is `head` and then `rest`. It retains them.
void send_queue_add(SendQueue *queue, enum lws_write_protocol kind, Parcel *head,
                    const Bundle *rest);

// Call it once in each writable callback. It writes the first message, if there is one, and returns
// false if the connection has failed.
bool send_queue_write(SendQueue *queue, struct lws *wsi);
