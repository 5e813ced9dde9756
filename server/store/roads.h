// The roads of a world, as its log has them.
#pragma once

#include "proto/json.h"
#include "server/store/db.h"

// The steps that an index keeps at hand: roads, and those that replace all the ground.
#define ROAD_STEPS                                                                                 \
    "(op GLOB '{\"op\":\"road\",*' OR op GLOB '{\"op\":\"generate\",*'"                            \
    " OR op GLOB '{\"op\":\"restore\",*')"

// A list of the `road` operations that are in effect, and have not been swept away since.
json_t *roads_in_effect(Db *db, Error *error);

// Keeps aside those that are in effect at a revision, before the steps up to it are deleted.
void roads_fold(Db *db, int64_t revision);
