// What the gestures share: a sphere moved from one point to another.
#pragma once

#include "common/ops/parts/brush.h"
#include "common/ops/parts/capsule.h"

// The first rows of the table of a gesture, whose arguments begin with a Capsule.
// clang-format off
#define GESTURE_PARAMS                                                                             \
    {PARAM(Capsule, from, PARAM_POINT), .unit = "m", .min = -MAX_COORDINATE,                       \
     .max = MAX_COORDINATE, .required = true, .help = "Where the sphere's centre starts"},         \
    {PARAM(Capsule, to, PARAM_POINT), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,  \
     .required = true, .help = "Where it ends"},                                                   \
    {PARAM(Capsule, radius, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL,                      \
     .max = BRUSH_MAX_RADIUS, .required = true, .help = "Radius of the sphere"}
// clang-format on

// Bounds the time and memory of a gesture that works on the samples of `area`.
bool gesture_check_size(const Capsule *gesture, Rect area, const Grid *grid, Error *error);
