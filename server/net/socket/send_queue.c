#include "server/net/socket/send_queue.h"

#include "common/base/memory.h"
#include "server/report/metrics.h"

#include <string.h>

struct Outgoing {
    STAILQ_ENTRY(Outgoing) link;
    enum lws_write_protocol kind;
    size_t size;
    int count;
    Parcel *parcels[];
};

void send_queue_init(SendQueue *queue, int64_t *held_bytes) {
    *queue = (SendQueue){0};
    queue->held_bytes = held_bytes;
    STAILQ_INIT(&queue->messages);
}

bool send_queue_is_empty(const SendQueue *queue) {
    return STAILQ_EMPTY(&queue->messages);
}

static int64_t size_of_listing(int count) {
    return (int64_t)(sizeof(Outgoing) + count * sizeof(Parcel *));
}

static int64_t size_of_parcel(const Parcel *parcel) {
    return (int64_t)(sizeof *parcel + parcel->contents.capacity);
}

static Parcel *hold(SendQueue *queue, Parcel *parcel) {
    if (parcel->queue_count++ == 0) {
        *queue->held_bytes += size_of_parcel(parcel);
    }
    return parcel_retain(parcel);
}

static void let_go(SendQueue *queue, Parcel *parcel) {
    if (--parcel->queue_count == 0) {
        *queue->held_bytes -= size_of_parcel(parcel);
    }
    parcel_release(&parcel);
}

void send_queue_add(SendQueue *queue, enum lws_write_protocol kind, Parcel *head,
                    const Bundle *rest) {
    int count = 1 + rest->count;
    Outgoing *outgoing = memory_resize(NULL, size_of_listing(count), 1);
    *outgoing = (Outgoing){.kind = kind, .size = head->contents.size + rest->size, .count = count};
    outgoing->parcels[0] = hold(queue, head);
    for (int i = 0; i < rest->count; i++) {
        outgoing->parcels[1 + i] = hold(queue, rest->parcels[i]);
    }
    STAILQ_INSERT_TAIL(&queue->messages, outgoing, link);
    queue->bytes += size_of_listing(count) + (int64_t)outgoing->size;
    *queue->held_bytes += size_of_listing(count);
}

static void drop_first(SendQueue *queue) {
    Outgoing *outgoing = STAILQ_FIRST(&queue->messages);
    STAILQ_REMOVE_HEAD(&queue->messages, link);
    for (int i = 0; i < outgoing->count; i++) {
        let_go(queue, outgoing->parcels[i]);
    }
    queue->bytes -= size_of_listing(outgoing->count) + (int64_t)outgoing->size;
    *queue->held_bytes -= size_of_listing(outgoing->count);
    free(outgoing);
}

static void set_kept(SendQueue *queue, size_t bytes) {
    *queue->held_bytes += (int64_t)bytes - queue->kept_bytes;
    queue->kept_bytes = (int64_t)bytes;
}

void send_queue_clear(SendQueue *queue) {
    set_kept(queue, 0);
    while (!send_queue_is_empty(queue)) {
        drop_first(queue);
    }
}

// The library wants the message in one piece, with room in front for its own header. Joining it
// only now means that every socket uses the same memory in turn, which stays in the cache.
bool send_queue_write(SendQueue *queue, struct lws *wsi) {
    const Outgoing *outgoing = STAILQ_FIRST(&queue->messages);
    if (!outgoing) {
        set_kept(queue, 0);
        return true;
    }
    uint8_t *space = memory_resize(NULL, LWS_PRE + outgoing->size, 1);
    uint8_t *end = space + LWS_PRE;
    for (int i = 0; i < outgoing->count; i++) {
        const Buffer *contents = &outgoing->parcels[i]->contents;
        end = mempcpy(end, contents->bytes, contents->size);
    }
    bool is_written = lws_write(wsi, space + LWS_PRE, outgoing->size, outgoing->kind) >= 0;
    free(space);
    set_kept(queue, lws_partial_buffered(wsi) ? outgoing->size : 0);
    metrics_add(METRIC_SOCKET_BYTES_SENT, is_written ? (int64_t)outgoing->size : 0);
    drop_first(queue);
    return is_written;
}
