// Adding to a world's history, inside a transaction.
#pragma once

#include "server/room/world/world.h"

// Applies an op and logs it; returns {id, revision}, or NULL. The step joins the open entry of
// `stroke`, if that is set.
json_t *world_step(World *world, const Author *author, const Digest *stroke, Op *op,
                   Progress *progress, Error *error);

// The same, outside the rules and the record of a study.
json_t *world_step_unruled(World *world, const Author *author, const Digest *stroke, Op *op,
                           Progress *progress, Error *error);

// Applies and logs all the ops as one entry, or none of them: {id, revision, first}. `first` has,
// for each op, the first id of the scenery that it made. `label` may be NULL.
json_t *world_entry(World *world, const Author *author, const char *label, Op *ops, int count,
                    Progress *progress, Error *error);

// Of this thread alone, so that a busy machine does not make a step look costly.
int64_t microseconds_worked(void);
