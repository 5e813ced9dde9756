// The thread that owns one open world. It takes what is queued, runs it by fair turns, commits
// once, and only then publishes the snapshot and the answers: whatever anyone has seen is on disk.
//
// Everything here is called, and every callback is made, on the loop's thread.
#pragma once

#include "server/room/news.h"

#include <uv.h>

typedef struct Room Room;

typedef struct {
    void *context;
    void (*opened)(void *context, const Error *failure_or_null);
    // The file is unlocked and the Room is gone. It follows a failure to open, and room_close().
    void (*closed)(void *context);
} RoomEvents;

Room *room_open(uv_loop_t *loop, const char *path, bool read_only, RoomEvents events);

// The rest are for a room that has opened.
void room_submit(Room *room, RoomTask *task);

// Alone of these, this is for the room's thread: whether anyone but the task's author is waiting.
bool room_has_others_waiting(const RoomTask *running);

// These six are as of the last commit, and are lent until the loop next turns.
Snapshot *room_snapshot(const Room *room);
const Invites *room_invites(const Room *room);
json_t *room_marks(const Room *room);
json_t *room_saved_routes(const Room *room);
json_t *room_floors(const Room *room);
json_t *room_markers(const Room *room);
const Standing *room_standing(const Room *room);

// All since the last call, up to that snapshot. The caller releases its entries.
HistoryNews room_take_history(Room *room);

const char *room_uid(const Room *room);

typedef enum {
    WORK_BUSY,      // a task that holds the world
    WORK_REPLAYING, // the task in the background
    WORK_KIND_COUNT,
} WorkKind;

// By WorkKind; ends with NULL.
extern const char *const work_kind_names[];

// {op, progress, author}, or a JSON null if no such work is under way.
json_t *room_describe_work(Room *room, WorkKind kind);

// {code, message} from when an edit could not be saved until one is; otherwise NULL.
json_t *room_describe_trouble(Room *room);

// Says whether there was such work. With an `asker`, it fails if the work is someone else's.
bool room_cancel_work(Room *room, WorkKind kind, const Author *asker, bool *was_running,
                      Error *error);

// Cancels all work, and refuses the tasks waiting and any to come.
void room_stop(Room *room);
// Fails with the error that those tasks get.
bool room_refuse_as_closing(Error *error);

// Put it first in a struct that holds its inputs and results.
typedef struct LastAct LastAct;
struct LastAct {
    // On the room's thread, outside any transaction, just before the world closes.
    void (*run)(LastAct *act, World *world);
};

// For a room that may write, and is about to be closed.
void room_set_last_act(Room *room, LastAct *act);

// Once every task is done, and no snapshot is in use.
void room_close(Room *room);
