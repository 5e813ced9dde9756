// One client on a world's socket: its handshake, and its life. What it may say after that is in
// messages.h.
#pragma once

#include "server/api/api.h"
#include "server/net/feed/feed.h"

typedef struct Session Session;

typedef struct {
    Api *api;
    Connections connections;
    LIST_HEAD(, Session) all;
    Feeds feeds;
    int64_t last_session;
} Sessions;

typedef struct {
    int64_t protocol;
    char token[PARAM_TEXT_SIZE];
    char client[PARAM_TEXT_SIZE];
    char person[PARAM_TEXT_SIZE];
    char name[PARAM_TEXT_SIZE];
} Hello;

typedef enum {
    SESSION_NEW,
    SESSION_ENTERING, // it has said hello; nothing more is read while the world is being opened
    SESSION_LIVE,
    SESSION_ENDED,
} SessionState;

// It lasts until its socket is gone and the room has answered all that it asked.
struct Session {
    Sessions *sessions;
    char world[NAME_SIZE];
    Socket *socket; // NULL once it is gone
    SessionState state;
    Hello hello;
    Caller caller;
    int invite_index; // where its invite was last found in the world's list
    Hold hold;
    Hold fate; // of a world that it has left, and that is being renamed or deleted
    Viewer viewer;
    // Requests in the room, and the size of their messages.
    int pending_count;
    int64_t pending_bytes;
    LIST_ENTRY(Session) next;
};

// The socket's callbacks go to the Socket that this returns.
Socket *session_start(Sessions *sessions, struct lws *wsi, const char *world);

// `seq` may be NULL.
void session_send_error(Session *session, json_t *seq, const Error *error);

// Call it when the room has answered a request. The session may be freed.
void session_settle(Session *session);
