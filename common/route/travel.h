// How a traveller moves and what each kind of ground costs them: the options that routes, tracks
// and reach have in common.
//
// Every sample has a factor: the product of those of its paint, of water if it is under water, and
// of the dearest zone that covers it. A piece of a route costs the mean of the factors at its two
// ends times what the cost model asks. Voids have no height, and are always forbidden.
#pragma once

#include "common/base/param.h"
#include "common/route/cost.h"
#include "common/route/zone.h"
#include "common/terrain/material.h"

#include <math.h>

// A factor lies between these two, or is FORBIDDEN.
#define MIN_FACTOR 0.01
#define MAX_FACTOR 1e6
#define FORBIDDEN ((double)INFINITY)

enum {
    MAX_NEIGHBOURS = 48
};

// Zero it before params_reset() or the like, which leave `zones` and `material_factors` alone.
typedef struct {
    int cost; // a CostKind
    int64_t neighbours;
    double max_grade;     // percent; NAN for no limit
    double height_weight; // for COST_HEIGHT
    double water_factor;  // water is crossed at its surface; NAN forbids it
    // By Material, mixed as the paint is; 0 stands for 1. None may be FORBIDDEN.
    double material_factors[MATERIAL_NATURAL + 1];
    Zones zones; // lent
} Travel;

// The rows of a Param table for a struct that has a `Travel travel`.
// clang-format off
#define TRAVEL_PARAM(Struct, field, its_type)                                                      \
    .name = #field, .type = (its_type), .offset = offsetof(Struct, travel.field)
#define TRAVEL_PARAMS(Struct)                                                                      \
    {TRAVEL_PARAM(Struct, cost, PARAM_CHOICE), .choices = cost_names, .fallback = COST_TOBLER,     \
     .help = "What to spend least of: metres (distance, height), or seconds of walking"},          \
    {TRAVEL_PARAM(Struct, neighbours, PARAM_INTEGER), .min = 8, .max = MAX_NEIGHBOURS,             \
     .fallback = 16, .help = "Directions to step in: 8, 16, 32 or 48"},                            \
    {TRAVEL_PARAM(Struct, max_grade, PARAM_NUMBER), .unit = "%", .min = 0, .max = 1e6,             \
     .fallback = NAN, .help = "Steepest slope allowed, up or down"},                               \
    {TRAVEL_PARAM(Struct, height_weight, PARAM_NUMBER), .min = 0, .max = 1e6, .fallback = 10,      \
     .help = "For the height cost: what a metre on the highest ground costs beyond 1"},            \
    {TRAVEL_PARAM(Struct, water_factor, PARAM_NUMBER), .min = MIN_FACTOR, .max = MAX_FACTOR,       \
     .fallback = NAN, .help = "Lets water be crossed, at this many times the cost of level land"}
// clang-format on
