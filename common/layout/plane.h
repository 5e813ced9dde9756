// Places and directions on the ground. Headings are degrees clockwise from north.
#pragma once

#include "common/base/angle.h"
#include "common/base/numeric.h"
#include "common/base/points.h"

#include <math.h>

static inline double distance_between(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline Point point_toward(Point from, double heading, double distance) {
    return (Point){.x = from.x + distance * sine_of_degrees(heading),
                   .y = from.y - distance * cosine_of_degrees(heading)};
}

// In whole degrees, which leaves nothing of how one libm differs from another.
static inline double heading_between(Point from, Point to) {
    return round_even(atan2(to.x - from.x, from.y - to.y) * 180 / M_PI);
}

// Keeps the log short. For a length, it is to the centimetre.
static inline double to_hundredths(double value) {
    return round_even(value * 100) / 100;
}
