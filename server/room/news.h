// What a room's thread has for the loop. News that has not been read yet is merged with the next.
#pragma once

#include "server/room/snapshot.h"
#include "server/room/task.h"
#include "server/room/world/referee.h"

// What followers of the history are to be told. A zeroed one is nothing.
typedef struct {
    json_t *entries; // by id, as text; or NULL
    bool is_reset;   // too many have changed to list
    bool has_marks;
} HistoryNews;

// Moves `newer` into `news`.
void history_news_merge(HistoryNews *news, HistoryNews *newer);

typedef struct {
    bool opened, closed;
    Snapshot *snapshot; // these seven are NULL if they have not changed
    Invites *invites;
    json_t *marks;
    json_t *saved_routes;
    json_t *floors;
    json_t *markers;
    Standing *standing;
    HistoryNews history;
    RoomTasks finished;
} News;

void news_init(News *news);

// Reads from the file whatever world->changes says has changed.
void news_gather(News *news, World *world);

// Moves `newer` into `news`, and leaves it empty.
void news_merge(News *news, News *newer);

// Frees all but the tasks.
void news_discard(News *news);
