// One WebSocket: whole messages in, at a bounded rate, and a bounded queue of messages out.
#pragma once

#include "proto/json.h"
#include "server/net/connections.h"
#include "server/net/socket/mailing.h"
#include "server/net/socket/parcel.h"

typedef struct Socket Socket;

typedef struct {
    void *context;
    void (*message)(void *context, const Buffer *text, bool is_binary);
    // The connection is gone, and the Socket with it.
    void (*gone)(void *context);
} SocketEvents;

// For a connection that has just been upgraded.
Socket *socket_new(struct lws *wsi, Connections *connections, SocketEvents events);

// As connection_vouch(). Until then it takes only short messages.
bool socket_vouch(Socket *socket, const Caller *caller, Error *error);

// While it is paused nothing is read, and so TCP holds the client back.
void socket_set_paused(Socket *socket, bool is_paused);

// The message being handled is not to count toward the rate, since something else bounds its kind.
void socket_exempt_message(Socket *socket);

// Takes the socket's own callbacks from libwebsockets, and returns what that expects.
int socket_serve(Socket *socket, enum lws_callback_reasons reason, const void *bytes, size_t size);

// Takes over the message.
void socket_send_json(Socket *socket, json_t *message);

// The message is `head` and then `rest`. It retains them. It goes when the mailing is sent.
void socket_send_binary(Socket *socket, Parcel *head, const Bundle *rest, Mailing *mailing);

// Whether so much waits to be sent that it should be given no more frames for now.
bool socket_is_behind(const Socket *socket);

// Closes it once what is queued has gone, or after a few seconds. No further message is delivered.
void socket_close(Socket *socket, int code);

// Closes it if it holds much while all together hold too much. Sending and receiving do this too.
void socket_close_if_greedy(Socket *socket);

// Drops it if this many seconds pass before the next call; 0 for never.
void socket_set_deadline(Socket *socket, int seconds);
