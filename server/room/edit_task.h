// An edit on its way through a room: what a socket message and an HTTP call both become.
#pragma once

#include "server/room/room.h"
#include "server/room/world/flipping.h"

typedef enum {
    EDIT_STEP,
    EDIT_BATCH, // each op its own entry, up to the first refusal: {applied, error}
    EDIT_ENTRY, // all the ops as one entry, or none: {id, revision, first}
    EDIT_END_STROKE,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_LOCK,
    EDIT_UNLOCK,
    EDIT_SET_FLOOR,
} EditKind;

typedef struct {
    RoomTask task; // the sender sets `done` and `resend_key`
    EditKind kind;
    Digest stroke;
    const char *label; // of an EDIT_ENTRY, for the history; with NULL, its first op's name
    int most_seconds;  // of an EDIT_ENTRY that does not hold the world; 0 for no limit
    Op *ops;
    int op_count;
    Flipping flipping; // the sender sets its `selection`, for a lock too
    json_t *floor;     // {id, floor}, whose id has been checked
    void *sender;
} EditTask;

EditTask *edit_task_new(EditKind kind, const Author *author);

// Checks an operation against the room's world, and adds it.
bool edit_task_add_op(EditTask *edit, const Room *room, const json_t *op, Error *error);

// The same for each of {"ops": [...]}. This one may be called on any thread.
bool edit_task_add_ops(EditTask *edit, const Grid *grid, const json_t *body, Error *error);

void edit_task_free(EditTask *edit);
