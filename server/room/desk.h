// What a room's two sides share: room.c on the loop's thread, and keeper.c on the room's own.
#pragma once

#include "server/room/room.h"
#include "server/room/turns.h"

typedef struct {
    const RoomTask *task; // NULL while there is none
    uint64_t started;     // on uv_hrtime()
    Progress progress;    // needs no mutex
} Work;

typedef struct Desk {
    char *path;
    char name[NAME_SIZE]; // for the log
    bool read_only;
    uv_async_t bell; // there is news

    // Written by the keeper before it reports that it has opened, or closed.
    char uid[SECRET_SIZE];
    Error open_failure;
    Store *store; // only for what any thread may do with it

    uv_mutex_t mutex; // guards the rest
    uv_cond_t has_tasks;
    Turns turns;       // tasks that have not been run yet
    RoomTasks waiting; // to be run again, ahead of those
    RoomTasks parked;  // until the task in the background has finished
    Error trouble;     // why the last edit could not be saved; ERROR_NONE if it was
    Work work[WORK_KIND_COUNT];
    bool stopping, closing;
    LastAct *last_act; // optional; fixed once it is closing
    News news;
} Desk;

// The body of the room's thread. Its argument is the Desk.
void keeper_run(void *argument);

// From any thread. It leaves `news` empty.
void desk_post(Desk *desk, News *news);
