// A world's target, which is one of its checkpoints, and its score against that.
#pragma once

#include "server/room/world/world.h"

typedef struct {
    double sum;  // of the absolute differences, in metres
    double mean; // NAN if the two have no ground in common
} Score;

// Keeps a terrain as a checkpoint, and returns its id; or 0.
int64_t world_keep(World *world, const Terrain *terrain, const char *name, const Author *author,
                   Progress *progress, Error *error);

// 0 for none. Fails if there is no such checkpoint, or a study depends on the present target.
bool world_set_target(World *world, int64_t checkpoint, Error *error);
bool world_may_set_target(World *world, Error *error);

// Fails with ERROR_NOT_FOUND if there is no target.
bool world_score(World *world, Score *score, Error *error);

// {checkpoint, score, mean_error}; or NULL, as world_score() fails.
json_t *world_describe_target(World *world, Error *error);
