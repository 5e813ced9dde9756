// One connection, as a feed knows it.
#pragma once

#include "server/net/feed/subscription.h"
#include "server/net/socket/socket.h"
#include "server/store/digest.h"

#include <sys/queue.h>

typedef struct Feed Feed;

typedef struct Viewer Viewer;
struct Viewer {
    // The owner sets these before it joins.
    Socket *socket;
    json_t *presence;
    Digest identity;  // of the person, who may have several connections
    bool is_onlooker; // it may not edit, so in a crowd its presence can wait
    // Asked each tick. It returns false if the viewer has lost the right to look, having left.
    bool (*may_stay)(Viewer *viewer);
    // The tiles cannot be read. It must leave.
    void (*on_failure)(Viewer *viewer, const Error *error);
    void *context;

    // The owner sets this, after changing `presence`.
    bool presence_changed;
    // And both of these, when it asks for the history.
    bool follows_history, needs_history_reset;
    // And these, when it asks for the saved routes: true, and 0.
    bool follows_routes;
    int64_t routes_version;

    Feed *feed; // NULL unless it has joined
    Subscription subscription;
    bool needs_refresh; // it has missed messages, or had none yet
    FrameHeader told;
    TAILQ_ENTRY(Viewer) link;
};

typedef TAILQ_HEAD(, Viewer) Viewers;
