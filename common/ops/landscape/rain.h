// One shower of drops that run downhill, cut where they fall fast, and drop their load where they
// slow. Every amount is in proportion to the ground's fall, so it suits any cell size and relief.
#pragma once

#include "common/base/progress.h"
#include "common/ops/landscape/relief.h"

enum {
    RAIN_SAMPLES_PER_DROP = 8,
    RAIN_DROP_STEPS = 32,
};

typedef struct {
    uint64_t seed;
    float force;          // 0 to 1
    float step_x, step_y; // the length of a drop's step, in columns and in rows; at most 1
    float base_level;     // drops cut nothing below this height
} Rain;

// The result is the same on any number of cores. It fails only when it is cancelled.
bool rain_fall(const Rain *rain, const Relief *relief, const Progress *progress, Error *error);
