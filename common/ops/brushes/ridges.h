// A mountain's skeleton: ridges that run down from the summit and fork into spurs. The ground hangs
// from them like a tent, which leaves a valley between each two.
//
// The summit is at (0, 0) and of height 1, and the foot lies within 1 of it.
#pragma once

#include <stdint.h>

enum {
    MAX_RIDGE_PIECES = 512
};

typedef struct {
    float x, y, z;
    float span_x, span_y, span_z;
    float per_length_squared;
} RidgePiece;

typedef struct {
    RidgePiece pieces[MAX_RIDGE_PIECES];
    int count;
} Ridges;

void ridges_grow(Ridges *ridges, uint64_t seed);

// The height of the tent at each of `count` places, at most 64; below 0 beyond its foot.
void ridges_drape(const Ridges *ridges, const float *x, const float *y, int count, float *heights);
