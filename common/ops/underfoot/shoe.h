// One footfall laid over a grid: what it presses, and where that goes.
#pragma once

#include "common/ops/underfoot/footstep.h"

typedef struct {
    const Grid *grid;
    Point centre;
    double length;       // metres of the world
    double sine, cosine; // of its heading
    float hand;          // see sole_at()
    // These are in the sole's lengths, and along and across it.
    float blur;      // of its outline
    float mound;     // the width of that of a foot at rest
    float course[2]; // the way that it moves: a unit vector
    float haste;     // 0 at rest, and toward 1 when fast
} Shoe;

// For each sample of an area, row by row.
typedef struct {
    float *contact; // 1 under the sole, and 0 beside it
    float *depth;   // see SolePoint
    float *groove;
    int32_t *heap; // its share of the mound: from 0 to about MOST_HEAP
} Imprint;

enum {
    MOST_HEAP = 1 << 14
};

Shoe shoe_of(const Footstep *step, Point centre, const Grid *grid);

// The samples that its print and its mound may cover.
Rect shoe_area(const Shoe *shoe);

// It is kept in `room`, which has space for its four arrays.
Imprint shoe_imprint(const Shoe *shoe, Rect area, void *room);
