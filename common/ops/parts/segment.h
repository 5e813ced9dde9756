// A straight line with a height at each end, and the point of it that lies nearest on the ground.
#pragma once

#include "common/base/points.h"
#include "common/terrain/grid.h"

#include <math.h>

typedef struct {
    Point from, span;
    double per_length_squared; // on the ground; 0 if the ends coincide there
} Segment;

static inline Segment segment_between(Point from, Point to) {
    Point span = {to.x - from.x, to.y - from.y, to.z - from.z};
    double length_squared = span.x * span.x + span.y * span.y;
    return (Segment){from, span, length_squared > 1e-18 ? 1 / length_squared : 0};
}

typedef struct {
    double distance; // on the ground
    double height;
} Nearest;

static inline Nearest segment_nearest(const Segment *segment, double x, double y) {
    double east = x - segment->from.x;
    double south = y - segment->from.y;
    Point span = segment->span;
    double along = clamp((east * span.x + south * span.y) * segment->per_length_squared, 0, 1);
    east -= along * span.x;
    south -= along * span.y;
    return (Nearest){sqrt(east * east + south * south), segment->from.z + along * span.z};
}

// False only if no sample of `part` is within reach. A long diagonal misses most tiles of its box.
static inline bool segment_may_reach(const Segment *segment, double reach, const Grid *grid,
                                     Rect part) {
    Nearest nearest = segment_nearest(segment, (part.x0 + part.x1) / 2.0 * grid->cell_x,
                                      (part.y0 + part.y1) / 2.0 * grid->cell_y);
    double across = rect_width(part) * grid->cell_x + rect_height(part) * grid->cell_y;
    return nearest.distance <= reach + across;
}
