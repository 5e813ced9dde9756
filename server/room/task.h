// Work for a room's thread. Put a RoomTask first in a struct that holds its inputs.
#pragma once

#include "server/room/world/world.h"

#include <sys/queue.h>

typedef enum {
    TASK_FINISHED,
    // After the commit, call `background` on another thread while the room goes on; then `run`
    // again. Only one task may be at this, from the first time until it has finished.
    TASK_BACKGROUND,
    // Call `run` again when that task has finished.
    TASK_WAIT,
} TaskTurn;

typedef struct RoomTask RoomTask;
struct RoomTask {
    // On the room's thread, inside a transaction. Returns the answer; or NULL, having set the error
    // or `turn`.
    json_t *(*run)(RoomTask *task, World *world, Progress *progress, Error *error);
    void (*background)(RoomTask *task, Progress *progress);
    // Optional. On the room's thread, once it will not be run again.
    void (*tidy)(RoomTask *task, World *world);
    // On the loop's thread, afterwards: exactly once, and never inside room_submit().
    void (*done)(RoomTask *task);

    bool writes;
    bool always_waits; // it is never refused as busy
    // If it may take long, it gets a transaction of its own, and soon has other writes refused.
    bool holds_world;
    // What it is shown as, and who may cancel it, while it holds the world or is in the background.
    const char *name;
    Author author; // whose turn it takes; zeroed for the server's own
    // If set, and a task with this key has been committed, its answer is given and `run` is not
    // called.
    Digest resend_key;

    struct Desk *desk; // where it was submitted
    TaskTurn turn;
    json_t *answer; // for `done` to release; NULL if it failed
    Error error;
    STAILQ_ENTRY(RoomTask) link;
};

typedef STAILQ_HEAD(, RoomTask) RoomTasks;
