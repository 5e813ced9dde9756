#include "server/net/socket/outbox.h"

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

void outbox_init(Outbox *outbox, int64_t *held_bytes) {
    *outbox = (Outbox){0};
    outbox->held_bytes = held_bytes;
    STAILQ_INIT(&outbox->messages);
}

bool outbox_is_empty(const Outbox *outbox) {
    return STAILQ_EMPTY(&outbox->messages);
}

static int64_t size_of_listing(int count) {
    return (int64_t)(sizeof(Outgoing) + count * sizeof(Parcel *));
}

static int64_t size_of_parcel(const Parcel *parcel) {
    return (int64_t)(sizeof *parcel + parcel->contents.capacity);
}

static Parcel *hold(Outbox *outbox, Parcel *parcel) {
    if (parcel->queue_count++ == 0) {
        *outbox->held_bytes += size_of_parcel(parcel);
    }
    return parcel_retain(parcel);
}

static void let_go(Outbox *outbox, Parcel *parcel) {
    if (--parcel->queue_count == 0) {
        *outbox->held_bytes -= size_of_parcel(parcel);
    }
    parcel_release(&parcel);
}

void outbox_add(Outbox *outbox, enum lws_write_protocol kind, Parcel *head, const Bundle *rest) {
    int count = 1 + rest->count;
    Outgoing *outgoing = memory_resize(NULL, size_of_listing(count), 1);
    *outgoing = (Outgoing){.kind = kind, .size = head->contents.size + rest->size, .count = count};
    outgoing->parcels[0] = hold(outbox, head);
    for (int i = 0; i < rest->count; i++) {
        outgoing->parcels[1 + i] = hold(outbox, rest->parcels[i]);
    }
    STAILQ_INSERT_TAIL(&outbox->messages, outgoing, link);
    outbox->bytes += size_of_listing(count) + (int64_t)outgoing->size;
    *outbox->held_bytes += size_of_listing(count);
}

static void drop_first(Outbox *outbox) {
    Outgoing *outgoing = STAILQ_FIRST(&outbox->messages);
    STAILQ_REMOVE_HEAD(&outbox->messages, link);
    for (int i = 0; i < outgoing->count; i++) {
        let_go(outbox, outgoing->parcels[i]);
    }
    outbox->bytes -= size_of_listing(outgoing->count) + (int64_t)outgoing->size;
    *outbox->held_bytes -= size_of_listing(outgoing->count);
    free(outgoing);
}

static void set_kept(Outbox *outbox, size_t bytes) {
    *outbox->held_bytes += (int64_t)bytes - outbox->kept_bytes;
    outbox->kept_bytes = (int64_t)bytes;
}

void outbox_clear(Outbox *outbox) {
    set_kept(outbox, 0);
    while (!outbox_is_empty(outbox)) {
        drop_first(outbox);
    }
}

// The library wants the message in one piece, with room in front for its own header. Joining it
// only now means that every socket uses the same memory in turn, which stays in the cache.
bool outbox_write(Outbox *outbox, struct lws *wsi) {
    const Outgoing *outgoing = STAILQ_FIRST(&outbox->messages);
    if (!outgoing) {
        set_kept(outbox, 0);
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
    set_kept(outbox, lws_partial_buffered(wsi) ? outgoing->size : 0);
    metrics_add(METRIC_SOCKET_BYTES_SENT, is_written ? (int64_t)outgoing->size : 0);
    drop_first(outbox);
    return is_written;
}
