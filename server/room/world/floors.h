// What is done to a world's floors, inside a transaction. Ids have passed floor_check_id().
#pragma once

#include "server/room/world/world.h"
#include "server/store/floors.h"

// Changes the fields that are in `changes`, and returns the floor as it then is; or NULL.
json_t *world_set_floor(World *world, const char *id, const json_t *changes, Error *error);

// Logs a wipe of its ground, and returns {id, revision}; or NULL.
json_t *world_wipe_floor(World *world, const char *id, const Author *author, Progress *progress,
                         Error *error);

// After any step. If it was a wipe, the floors whose centres it covers remember it.
void world_note_wipe(World *world, const Op *op);

// One turn of a floor's timer, which logs nothing if there is nothing to refill. The turns until
// then share one entry. Returns whether it logged a step.
bool world_refill_floor(World *world, const char *id, Progress *progress);
