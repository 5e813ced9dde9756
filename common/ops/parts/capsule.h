// The space that a sphere sweeps as it moves in a straight line. All lengths are metres.
#pragma once

#include "common/base/param.h"
#include "common/terrain/grid.h"

typedef struct {
    Point from, to;
    double radius;
} Capsule;

static inline Capsule capsule_of_sphere(Point centre, double radius) {
    return (Capsule){.from = centre, .to = centre, .radius = radius};
}

// The samples in the box round its shadow on the ground.
Rect capsule_area(const Capsule *capsule, const Grid *grid);

// How far the sphere moves over the ground, in metres and in cells.
double capsule_run(const Capsule *capsule);
double capsule_run_in_cells(const Capsule *capsule, const Grid *grid);

// A place on the ground, measured from `from`. With no run, `along` is east.
typedef struct {
    double along, across;
} Offset;

Offset capsule_offset(const Capsule *capsule, double x, double y);

// Over the ground, to the nearest point of the path of the sphere's centre.
double capsule_distance(const Capsule *capsule, double x, double y);

// Where a vertical line enters and leaves it. The two are equal if the line misses.
typedef struct {
    double bottom, top;
} Chord;

Chord capsule_chord(const Capsule *capsule, double x, double y);
