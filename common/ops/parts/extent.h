// What operations share that work either on the whole world or under dabs, as a brush does.
#pragma once

#include "common/ops/parts/brush.h"

// Rows for a table whose arguments begin with a Brush. With no dabs, it means the whole world.
// clang-format off
#define EXTENT_PARAMS                                                                              \
    {PARAM(Brush, at, PARAM_DABS), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,     \
     .most = 4096, .help = "Centres of the dabs; with none, the whole world"},                     \
    {PARAM(Brush, outer, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL,                         \
     .max = BRUSH_MAX_RADIUS, .fallback = NAN, .help = "Radius of each dab"}
// clang-format on

bool extent_check(const Brush *brush, const Grid *grid, Error *error);

// The samples that it works on, counting those under each dab anew.
int64_t extent_samples(const Brush *brush, const Grid *grid);

// Fits an OpType as it is, for an operation that reads only the heights that it writes.
Footprint extent_footprint(const void *args, const Grid *grid);

// `dab` is NULL for the whole world.
typedef bool ExtentKernel(const void *args, const Dab *dab, Terrain *terrain, Progress *progress,
                          Error *error);

// Runs the kernel for each dab in order, or once for the whole world.
bool extent_apply(const void *args, ExtentKernel *kernel, Terrain *terrain, Progress *progress,
                  Error *error);
