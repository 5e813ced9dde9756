#include "server/net/socket.h"

#include "common/base/memory.h"
#include "proto/frame.h"
#include "server/report/metrics.h"

#include <string.h>
#include <sys/queue.h>

enum {
    MAX_MESSAGE_BYTES = 1 << 20,
    BEHIND_BYTES = 256 << 10,
    // Only a client that sends requests and never reads the answers gets this far.
    MAX_QUEUED_BYTES = 4 << 20,
    CLOSE_SECONDS = 5,
};

typedef struct Outgoing {
    STAILQ_ENTRY(Outgoing) link;
    enum lws_write_protocol kind;
    size_t size;
    uint8_t bytes[]; // LWS_PRE for the library's header, and then the message
} Outgoing;

struct Socket {
    struct lws *wsi;
    SocketEvents events;
    Buffer incoming;
    STAILQ_HEAD(, Outgoing) queue;
    size_t queued_bytes;
    int close_code; // 0 while it is to stay open
};

Socket *socket_new(struct lws *wsi, SocketEvents events) {
    Socket *socket = memory_new(1, sizeof *socket);
    socket->wsi = wsi;
    socket->events = events;
    STAILQ_INIT(&socket->queue);
    metrics_add(METRIC_SOCKETS, 1);
    return socket;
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
        lws_callback_on_writable(socket->wsi);
    }
}

static void enqueue(Socket *socket, const Buffer *message, enum lws_write_protocol kind) {
    if (socket->queued_bytes > MAX_QUEUED_BYTES) {
        socket_close(socket, LWS_CLOSE_STATUS_POLICY_VIOLATION);
    }
    if (socket->close_code) {
        return;
    }
    Outgoing *outgoing = memory_resize(NULL, sizeof *outgoing + LWS_PRE + message->size, 1);
    *outgoing = (Outgoing){.kind = kind, .size = message->size};
    memcpy(outgoing->bytes + LWS_PRE, message->bytes, message->size);
    STAILQ_INSERT_TAIL(&socket->queue, outgoing, link);
    socket->queued_bytes += sizeof *outgoing + LWS_PRE + message->size;
    lws_callback_on_writable(socket->wsi);
}

void socket_send_json(Socket *socket, json_t *message) {
    Buffer text = {0};
    json_append_to(&text, message);
    json_decref(message);
    enqueue(socket, &text, LWS_WRITE_TEXT);
    buffer_free(&text);
}

void socket_send_binary(Socket *socket, const Buffer *message) {
    enqueue(socket, message, LWS_WRITE_BINARY);
}

bool socket_is_behind(const Socket *socket) {
    return socket->queued_bytes > BEHIND_BYTES || socket->close_code;
}

static void drop_first(Socket *socket) {
    Outgoing *outgoing = STAILQ_FIRST(&socket->queue);
    STAILQ_REMOVE_HEAD(&socket->queue, link);
    socket->queued_bytes -= sizeof *outgoing + LWS_PRE + outgoing->size;
    free(outgoing);
}

// One write for each call, as the library requires. It keeps what the kernel does not take, and
// does not call again until that has gone.
static int on_writable(Socket *socket) {
    Outgoing *outgoing = STAILQ_FIRST(&socket->queue);
    if (!outgoing && socket->close_code) {
        lws_close_reason(socket->wsi, (enum lws_close_status)socket->close_code, NULL, 0);
        // On libuv, Debian's build of the library answers -1 by closing twice, which drops the
        // close frame and its code. This only begins the closing handshake.
        lws_set_timeout(socket->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
        return 0;
    }
    if (!outgoing) {
        return 0;
    }
    if (lws_write(socket->wsi, outgoing->bytes + LWS_PRE, outgoing->size, outgoing->kind) < 0) {
        return -1;
    }
    metrics_add(METRIC_SOCKET_BYTES_SENT, (int64_t)outgoing->size);
    drop_first(socket);
    if (!STAILQ_EMPTY(&socket->queue) || socket->close_code) {
        lws_callback_on_writable(socket->wsi);
    }
    return 0;
}

static void on_receive(Socket *socket, const void *bytes, size_t size) {
    metrics_add(METRIC_SOCKET_BYTES_RECEIVED, (int64_t)size);
    if (socket->incoming.size + size > MAX_MESSAGE_BYTES) {
        socket_close(socket, CLOSE_TOO_LARGE);
    }
    if (socket->close_code) {
        return;
    }
    buffer_append(&socket->incoming, bytes, size);
    if (lws_is_final_fragment(socket->wsi)) {
        socket->events.message(socket->events.context, &socket->incoming,
                               lws_frame_is_binary(socket->wsi));
        buffer_free(&socket->incoming);
    }
}

static void on_closed(Socket *socket) {
    metrics_add(METRIC_SOCKETS, -1);
    socket->events.gone(socket->events.context);
    while (!STAILQ_EMPTY(&socket->queue)) {
        drop_first(socket);
    }
    buffer_free(&socket->incoming);
    free(socket);
}

int socket_serve(Socket *socket, enum lws_callback_reasons reason, const void *bytes, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return on_writable(socket);
    case LWS_CALLBACK_RECEIVE:
        on_receive(socket, bytes, size);
        return 0;
    case LWS_CALLBACK_CLOSED:
        on_closed(socket);
        return 0;
    default:
        return 0;
    }
}
