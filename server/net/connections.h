// How many connections the server keeps. One is a stranger's until a good token vouches for it, and
// strangers make way for newcomers, so that those who send slowly or not at all lock nobody out.
#pragma once

#include "server/api/access.h"

#include <libwebsockets.h>

typedef struct Connection Connection;

typedef struct {
    int most_strangers, most_known;
    int stranger_count, known_count;
    TAILQ_HEAD(, Connection) strangers; // oldest first
    int64_t held_bytes;                 // by all sockets: messages coming, waiting and going
} Connections;

// It allows fewer if the process may have few descriptors.
void connections_init(Connections *connections);

// The first is for a connection that the library has just taken; the second takes any, and NULL.
void connection_begin(Connections *connections, struct lws *wsi);
void connection_end(struct lws *wsi);

// For a caller whose token is good. It never fails for the server's own, which can put things
// right.
bool connection_vouch(struct lws *wsi, const Caller *caller, Error *error);

// Makes it a stranger's again, between requests.
void connection_disown(struct lws *wsi);

// Whether sockets hold so much that none may hold more than a little.
bool connections_are_short_of_memory(const Connections *connections);
