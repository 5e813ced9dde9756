// What `push` and `carry` share: they dig sand out, put all of it down again, and let it settle.
#pragma once

#include "common/ops/gestures/gesture.h"

typedef struct {
    Capsule path;
    bool settle;
} SandGesture;

// These three fit an OpType as they are.
extern const Param sand_params[];
bool sand_check(const void *args, const Grid *grid, Error *error);
Footprint sand_footprint(const void *args, const Grid *grid);

// How far from the path of the sphere's centre sand may come to lie. Metres.
double sand_reach(const Capsule *path, const Grid *grid);

// The samples that a gesture reaches. The arrays hold them row by row.
typedef struct {
    const Grid *grid;
    Rect area;
    int32_t *heights;
    uint32_t *dug;   // height steps taken from each
    double *weights; // each gets sand back in proportion to this
} Sand;

// Sets the weights, once the sand has been dug. They start as 0, and those of voids are ignored.
typedef void SandPlacer(const Capsule *path, const Sand *sand);

typedef struct {
    Capsule scoop; // what is dug out
    SandPlacer *place;
    // Sand settles round the scoop, and round this too unless it is NULL.
    const Capsule *heap;
} SandMove;

// The sum of the heights stays exactly the same. With no sand, or nowhere to put it, nothing
// changes.
bool sand_move(const SandGesture *gesture, const SandMove *move, Terrain *terrain,
               Progress *progress, Error *error);
