// Lets ground that is steeper than an angle slide, keeping the sum of the heights exactly.
//
// In each step, all at once, a sample whose steepest way down to its four neighbours exceeds the
// angle gives that neighbour a quarter of the difference. Ties go east, west, south, north.
#pragma once

#include "common/base/progress.h"
#include "common/ops/parts/capsule.h"
#include "common/terrain/terrain.h"

// Degrees.
#define SAND_ANGLE 55

typedef struct {
    double angle; // degrees, below 90
    int steps;    // at most: it stops once all is at rest
    // Only the samples under this take part, or all if it is NULL. The rest are walls, as voids
    // are.
    const Capsule *within;
} Slump;

bool slump_apply(const Slump *slump, Terrain *terrain, Progress *progress, Error *error);
