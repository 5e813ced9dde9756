// Arithmetic on places and directions on the floor.
#pragma once

#include "client-vr/floor/sensing/layout.h"
#include "common/base/angle.h"

#include <math.h>

static inline FloorSpot spot_minus(FloorSpot a, FloorSpot b) {
    return (FloorSpot){a.x - b.x, a.y - b.y};
}

static inline FloorSpot spot_times(FloorSpot spot, double factor) {
    return (FloorSpot){spot.x * factor, spot.y * factor};
}

static inline FloorSpot spot_moved(FloorSpot from, FloorSpot way, double factor) {
    return (FloorSpot){from.x + way.x * factor, from.y + way.y * factor};
}

// So far to the right of a unit direction.
static inline FloorSpot spot_aside(FloorSpot from, FloorSpot way, double right) {
    return (FloorSpot){from.x - right * way.y, from.y + right * way.x};
}

// `to` for a share of 1.
static inline FloorSpot spot_toward(FloorSpot from, FloorSpot to, double share) {
    return spot_moved(from, spot_minus(to, from), share);
}

static inline double spot_dot(FloorSpot a, FloorSpot b) {
    return a.x * b.x + a.y * b.y;
}

// How far `offset` lies to the right of a unit direction.
static inline double spot_right_of(FloorSpot way, FloorSpot offset) {
    return way.x * offset.y - way.y * offset.x;
}

static inline double spot_length(FloorSpot spot) {
    return sqrt(spot_dot(spot, spot));
}

static inline double spot_distance(FloorSpot a, FloorSpot b) {
    return spot_length(spot_minus(a, b));
}

// Zero stays zero.
static inline FloorSpot spot_unit(FloorSpot spot) {
    double length = spot_length(spot);
    return length > 0 ? spot_times(spot, 1 / length) : spot;
}

static inline FloorSpot spot_from_heading(double heading) {
    return (FloorSpot){sine_of_degrees(heading), -cosine_of_degrees(heading)};
}

// From 0 up to 360.
static inline double spot_heading(FloorSpot way) {
    return fmod(atan2(way.x, -way.y) * 180 / M_PI + 360, 360);
}
