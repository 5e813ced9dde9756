#include "common/ops/parts/capsule.h"

#include <math.h>

// hypot() is not exact.
static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

Rect capsule_area(const Capsule *capsule, const Grid *grid) {
    Point from = capsule->from;
    Point to = capsule->to;
    double radius = capsule->radius;
    return grid_samples_within(grid, fmin(from.x, to.x) - radius, fmin(from.y, to.y) - radius,
                               fmax(from.x, to.x) + radius, fmax(from.y, to.y) + radius);
}

double capsule_run(const Capsule *capsule) {
    return length_of(capsule->to.x - capsule->from.x, capsule->to.y - capsule->from.y);
}

double capsule_run_in_cells(const Capsule *capsule, const Grid *grid) {
    return length_of((capsule->to.x - capsule->from.x) / grid->cell_x,
                     (capsule->to.y - capsule->from.y) / grid->cell_y);
}

Offset capsule_offset(const Capsule *capsule, double x, double y) {
    double run = capsule_run(capsule);
    double east = run > 0 ? (capsule->to.x - capsule->from.x) / run : 1;
    double south = run > 0 ? (capsule->to.y - capsule->from.y) / run : 0;
    x -= capsule->from.x;
    y -= capsule->from.y;
    return (Offset){.along = x * east + y * south, .across = y * east - x * south};
}

double capsule_distance(const Capsule *capsule, double x, double y) {
    Offset offset = capsule_offset(capsule, x, y);
    return length_of(offset.along - clamp(offset.along, 0, capsule_run(capsule)), offset.across);
}

// A vertical plane along the run cuts each of the spheres in a circle of this radius. Of all these
// circles, the one that reaches farthest up (`side` 1) or down (-1) at `along` touches the
// capsule's straight side there, unless that would take it beyond an end.
static double surface(const Capsule *capsule, double along, double radius, double side) {
    double run = capsule_run(capsule);
    double rise = capsule->to.z - capsule->from.z;
    double share = side * rise > 0;
    if (run > 0) {
        share = clamp((along + side * radius * rise / length_of(run, rise)) / run, 0, 1);
    }
    double beside = along - share * run;
    return capsule->from.z + share * rise + side * sqrt(fmax(radius * radius - beside * beside, 0));
}

Chord capsule_chord(const Capsule *capsule, double x, double y) {
    if (capsule_distance(capsule, x, y) >= capsule->radius) {
        return (Chord){0};
    }
    Offset offset = capsule_offset(capsule, x, y);
    double radius =
        sqrt(fmax(capsule->radius * capsule->radius - offset.across * offset.across, 0));
    double bottom = surface(capsule, offset.along, radius, -1);
    return (Chord){.bottom = bottom,
                   .top = fmax(bottom, surface(capsule, offset.along, radius, 1))};
}
