// The ground that a layout is to cover: a disc, a box, a polygon, a strip along a line, or all.
#pragma once

#include "common/base/param.h"
#include "common/base/progress.h"
#include "common/terrain/grid.h"

// The first member of a layout's arguments. At most one shape is given; with none, the whole world.
typedef struct {
    double at[2], radius;
    double box[4];
    Points polygon;
    Points line;
    double width;
} Area;

enum {
    AREA_MAX_POINTS = 1024
};

#define AREA_MAX_SIZE 1e6

// clang-format off
#define PLACE_LIMITS .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE

// The first rows of a layout's table.
#define AREA_PARAMS                                                                                \
    {PARAM(Area, at, PARAM_PAIR), PLACE_LIMITS, .fallback = NAN, .help = "The centre of a disc"},  \
    {PARAM(Area, radius, PARAM_NUMBER), .unit = "m", .min = 0.1, .max = AREA_MAX_SIZE,             \
     .fallback = NAN, .help = "Of that disc"},                                                     \
    {PARAM(Area, box, PARAM_BOX), PLACE_LIMITS, .fallback = NAN,                                   \
     .help = "Two opposite corners of a rectangle"},                                               \
    {PARAM(Area, polygon, PARAM_POINTS), PLACE_LIMITS, .most = AREA_MAX_POINTS,                    \
     .help = "The corners of any shape"},                                                          \
    {PARAM(Area, line, PARAM_POINTS), PLACE_LIMITS, .most = AREA_MAX_POINTS,                       \
     .help = "The points of a line"},                                                              \
    {PARAM(Area, width, PARAM_NUMBER), .unit = "m", .min = 0, .max = AREA_MAX_SIZE,                \
     .help = "Of the strip along that line"}
// clang-format on

typedef struct {
    double x0, y0, x1, y1;
} Box;

bool area_check(const Area *area, Error *error);

// Holds all of the area that is within the world. It is inside out if none is.
Box area_box(const Area *area, const Grid *grid);

// How far inside the area a spot lies; negative outside. Infinite if the area is the whole world.
double area_depth(const Area *area, double x, double y);

// The greatest depth that it has room for, roughly.
double area_thickness(const Area *area, const Grid *grid);

// A square lattice over the part of an area whose depth lies between two limits.
typedef struct {
    double pitch;
    double heading; // of its rows
    double jitter;  // how far each spot may stray, as a share of the pitch
    double shallowest, deepest;
    double enough; // a greater depth may be reported as this
    uint64_t seed;
} Lattice;

// `random` is the spot's own sequence. Returning false ends the scan.
typedef bool SpotVisitor(void *context, double x, double y, double depth, uint64_t *random);

// Fails if it is cancelled; or, having visited none, if there are too many spots.
bool area_scan(const Area *area, const Grid *grid, Lattice lattice, SpotVisitor *visit,
               void *context, Progress *progress, Error *error);

// The point that far along a line of at least one point, or else its end.
Point line_point(Points line, double distance);
