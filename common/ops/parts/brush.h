// What every brush shares: dabs, two radii, and the weight between them.
#pragma once

#include "common/base/vector.h"
#include "common/ops/op.h"

// The first member of a brush's arguments.
typedef struct {
    Points at;
    double inner, outer;
} Brush;

#define BRUSH_MAX_RADIUS 1e6

// clang-format off
// The rows for a struct's `inner` and `outer`.
#define RADIUS_PARAMS(Struct)                                                                      \
    {PARAM(Struct, inner, PARAM_NUMBER), .unit = "m", .min = 0, .max = BRUSH_MAX_RADIUS,           \
     .help = "Radius of full effect"},                                                             \
    {PARAM(Struct, outer, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL,                        \
     .max = BRUSH_MAX_RADIUS, .required = true, .help = "Radius at which the effect ends"}

// The first rows of a brush's table.
#define BRUSH_PARAMS                                                                               \
    {PARAM(Brush, at, PARAM_DABS), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,     \
     .required = true, .most = 4096, .help = "Centres of the dabs, each with an optional pressure"}, \
    RADIUS_PARAMS(Brush)
// clang-format on

// These two fit an OpType as they are, for a brush that reads only the heights that it writes.
bool brush_check(const void *args, const Grid *grid, Error *error);
Footprint brush_footprint(const void *args, const Grid *grid);

// The samples that one dab may change, and that all of them may.
Rect brush_dab_area(const Brush *brush, const Point *dab, const Grid *grid);
Rect brush_area(const Brush *brush, const Grid *grid);

typedef struct {
    const Brush *brush;
    const Grid *grid;
    Point centre;
    Rect area; // the samples that it may change
} Dab;

typedef bool DabAction(const void *context, const Dab *dab, Terrain *terrain, Error *error);

// Every dab that touches the world, in order.
bool brush_each_dab(const Brush *brush, Terrain *terrain, DabAction *action, const void *context,
                    Progress *progress, Error *error);

// Writes the weights of `count` samples, from column `x` of row `y`: 0 to 1, pressure included.
void brush_weigh(const Dab *dab, int x, int y, int count, float *weights);

// A run of samples under a dab; the first is column `x` of row `y`.
typedef struct {
    int x, y, count;      // count is at most TILE_SIDE
    const float *weights; // 0 to 1, pressure included
    int32_t *heights;
} BrushRun;

// Several threads call it at once when a dab is large.
typedef void BrushEffect(const void *context, const BrushRun *run);

// Passes the heights under one dab to `effect`.
bool brush_dab(const Dab *dab, Terrain *terrain, BrushEffect *effect, const void *context,
               Error *error);

// The same, for every dab in order.
bool brush_stroke(const Brush *brush, Terrain *terrain, BrushEffect *effect, const void *context,
                  Progress *progress, Error *error);

// A height moved by a number of steps. The change is rounded alone, so opposite changes cancel
// exactly. A void stays void.
static inline int32_t height_moved(int32_t height, double change) {
    int32_t moved = (int32_t)clamp(height + round_even(change), -INT32_MAX, INT32_MAX);
    return height == SAMPLE_VOID ? SAMPLE_VOID : moved;
}
