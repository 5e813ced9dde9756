#include "server/net/socket/socket.h"

#include "common/base/memory.h"
#include "proto/frame.h"
#include "server/net/socket/send_queue.h"
#include "server/report/metrics.h"

enum {
    MAX_MESSAGE_BYTES = 1 << 20,
    MAX_HELLO_BYTES = 16 << 10,
    // Past either of these, reading rests until the second is over.
    MESSAGES_PER_SECOND = 1000,
    BYTES_PER_SECOND = 16 << 20,
    BEHIND_BYTES = 256 << 10,
    // Only a client that sends requests and never reads the answers gets this far.
    MAX_QUEUED_BYTES = 4 << 20,
    // What one may hold while all together hold too much.
    MODEST_BYTES = 512 << 10,
    CLOSE_SECONDS = 5,
    NOTE_LIFE_SECONDS = 10,
};

struct Socket {
    struct lws *wsi;
    Connections *connections;
    SocketEvents events;
    bool is_vouched_for;
    bool is_paused, is_resting, is_muted;
    struct {
        lws_usec_t end;
        int messages;
        size_t bytes;
    } second;
    lws_usec_t noted_at;
    Buffer incoming;
    SendQueue queue;
    Recipient recipient;
    bool peer_has_closed; // the library goes on delivering what follows a close frame
    int close_code;       // 0 while it is to stay open
    bool is_drained;      // since it began to close
};

Socket *socket_new(struct lws *wsi, Connections *connections, SocketEvents events) {
    Socket *socket = memory_new(1, sizeof *socket);
    socket->wsi = wsi;
    socket->recipient.wsi = wsi;
    socket->connections = connections;
    socket->events = events;
    send_queue_init(&socket->queue, &connections->held_bytes);
    metrics_add(METRIC_SOCKETS, 1);
    return socket;
}

bool socket_vouch(Socket *socket, const Caller *caller, Error *error) {
    socket->is_vouched_for = connection_vouch(socket->wsi, caller, error);
    return socket->is_vouched_for;
}

// One that is closing must hear the client's close frame.
static void update_reading(Socket *socket) {
    bool is_muted = (socket->is_paused || socket->is_resting) && !socket->close_code;
    if (is_muted != socket->is_muted) {
        socket->is_muted = is_muted;
        lws_rx_flow_control(socket->wsi, !is_muted);
    }
}

void socket_set_paused(Socket *socket, bool is_paused) {
    socket->is_paused = is_paused;
    update_reading(socket);
}

void socket_exempt_message(Socket *socket) {
    socket->second.messages--;
}

// The library takes only a pong as a sign of life, and that may lie far behind the edits of a
// client that is being read slowly. It is told seldom, since it then walks through every socket's
// timer.
static void note_life(Socket *socket, lws_usec_t now) {
    if (now - socket->noted_at >= NOTE_LIFE_SECONDS * LWS_US_PER_SEC && !socket_is_behind(socket)) {
        socket->noted_at = now;
        lws_validity_confirmed(socket->wsi);
    }
}

static void keep_pace(Socket *socket, size_t message_size, lws_usec_t now) {
    if (now >= socket->second.end) {
        socket->second.end = now + LWS_US_PER_SEC;
        socket->second.messages = 0;
        socket->second.bytes = 0;
    }
    socket->second.messages++;
    socket->second.bytes += message_size;
    if (socket->second.messages > MESSAGES_PER_SECOND || socket->second.bytes > BYTES_PER_SECOND) {
        socket->is_resting = true;
        lws_set_timer_usecs(socket->wsi, socket->second.end - now);
        update_reading(socket);
    }
}

void socket_set_deadline(Socket *socket, int seconds) {
    if (!socket->close_code) {
        lws_set_timeout(socket->wsi, seconds ? PENDING_TIMEOUT_USER_OK : NO_PENDING_TIMEOUT,
                        seconds);
    }
}

void socket_close(Socket *socket, int code) {
    if (!socket->close_code) {
        socket_set_deadline(socket, CLOSE_SECONDS);
        socket->close_code = code;
        update_reading(socket);
        lws_callback_on_writable(socket->wsi);
        // On libuv the library looks at new deadlines only after some event, and a client that has
        // stalled brings none.
        lws_cancel_service_pt(socket->wsi);
    }
}

void socket_close_if_greedy(Socket *socket) {
    const SendQueue *queue = &socket->queue;
    if (socket->incoming.size + queue->bytes + queue->kept_bytes > MODEST_BYTES &&
        connections_are_short_of_memory(socket->connections)) {
        socket_close(socket, CLOSE_TRY_LATER);
    }
}

// It closes one that has left too much unread.
static bool may_queue(Socket *socket) {
    socket_close_if_greedy(socket);
    if (socket->queue.bytes > MAX_QUEUED_BYTES) {
        socket_close(socket, LWS_CLOSE_STATUS_POLICY_VIOLATION);
    }
    return !socket->close_code;
}

void socket_send_json(Socket *socket, json_t *message) {
    if (may_queue(socket)) {
        Buffer text = {0};
        json_append_to(&text, message);
        Parcel *parcel = parcel_of(&text);
        send_queue_add(&socket->queue, LWS_WRITE_TEXT, parcel, &(Bundle){0});
        parcel_release(&parcel);
        lws_callback_on_writable(socket->wsi);
    }
    json_decref(message);
}

void socket_send_binary(Socket *socket, Parcel *head, const Bundle *rest, Mailing *mailing) {
    if (may_queue(socket)) {
        // Otherwise a callback is on its way already.
        if (send_queue_is_empty(&socket->queue)) {
            mailing_add(mailing, &socket->recipient);
        }
        send_queue_add(&socket->queue, LWS_WRITE_BINARY, head, rest);
    }
}

bool socket_is_behind(const Socket *socket) {
    return socket->queue.bytes > BEHIND_BYTES || socket->close_code;
}

// One write for each call, as the library requires. It keeps what the kernel does not take, and
// does not call again until that has gone.
static int on_writable(Socket *socket) {
    bool was_empty = send_queue_is_empty(&socket->queue);
    if (!send_queue_write(&socket->queue, socket->wsi)) {
        return -1;
    }
    if (!was_empty && (!send_queue_is_empty(&socket->queue) || socket->close_code)) {
        lws_callback_on_writable(socket->wsi);
    }
    // On libuv, Debian's build of the library answers -1 from here by closing twice, which drops
    // the close frame and its code. From a timer it closes once.
    if (was_empty && socket->close_code && !socket->is_drained) {
        socket->is_drained = true;
        lws_set_timer_usecs(socket->wsi, 1);
    }
    return 0;
}

static int on_timer(Socket *socket) {
    if (socket->is_drained) {
        lws_close_reason(socket->wsi, (enum lws_close_status)socket->close_code, NULL, 0);
        return -1;
    }
    socket->is_resting = false;
    update_reading(socket);
    return 0;
}

static void drop_incoming(Socket *socket) {
    socket->connections->held_bytes -= (int64_t)socket->incoming.size;
    buffer_free(&socket->incoming);
}

// The library's own check misses a message that ends within a character, and takes a pong for text.
static bool is_utf8(const Buffer *text) {
    json_t *string = json_stringn(text->size ? (const char *)text->bytes : "", text->size);
    bool is_valid = string != NULL;
    json_decref(string);
    return is_valid;
}

static void deliver(Socket *socket) {
    bool is_binary = lws_frame_is_binary(socket->wsi);
    lws_usec_t now = lws_now_usecs();
    note_life(socket, now);
    keep_pace(socket, socket->incoming.size, now);
    if (is_binary || is_utf8(&socket->incoming)) {
        socket->events.message(socket->events.context, &socket->incoming, is_binary);
    } else {
        socket_close(socket, LWS_CLOSE_STATUS_INVALID_PAYLOAD);
    }
    drop_incoming(socket);
}

static void on_receive(Socket *socket, const void *bytes, size_t size) {
    metrics_add(METRIC_SOCKET_BYTES_RECEIVED, (int64_t)size);
    if (socket->incoming.size + size >
        (socket->is_vouched_for ? MAX_MESSAGE_BYTES : MAX_HELLO_BYTES)) {
        socket_close(socket, CLOSE_TOO_LARGE);
    }
    socket_close_if_greedy(socket);
    if (socket->close_code || socket->peer_has_closed) {
        drop_incoming(socket);
        return;
    }
    buffer_append(&socket->incoming, bytes, size);
    socket->connections->held_bytes += (int64_t)size;
    if (lws_is_final_fragment(socket->wsi)) {
        deliver(socket);
    }
}

static void on_closed(Socket *socket) {
    metrics_add(METRIC_SOCKETS, -1);
    socket->events.gone(socket->events.context);
    mailing_remove(&socket->recipient);
    send_queue_clear(&socket->queue);
    drop_incoming(socket);
    free(socket);
}

int socket_serve(Socket *socket, enum lws_callback_reasons reason, const void *bytes, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return on_writable(socket);
    case LWS_CALLBACK_RECEIVE:
        on_receive(socket, bytes, size);
        return 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        socket->peer_has_closed = true;
        return 0;
    case LWS_CALLBACK_TIMER:
        return on_timer(socket);
    case LWS_CALLBACK_CLOSED:
        on_closed(socket);
        return 0;
    default:
        return 0;
    }
}
