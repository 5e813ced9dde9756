// Where a shoe lies, judged from the path of its centre of pressure.
//
// A walker lands on the heel, and the pressure rolls straight toward the toes: that gives the
// sole's direction, and its middle is a little ahead of the landing. A foot that comes down flat
// shows no direction, and its middle is where it landed.
#pragma once

#include "client-vr/floor/sensing/layout.h"

typedef struct {
    double length;
    double age;         // seconds since it landed
    FloorSpot landing;  // the mean of the first pressures
    double landed;      // the weight of that mean
    FloorSpot pressure; // smoothed
    FloorSpot roll;     // from the landing to the farthest pressure on the sole
    bool is_rolled;     // whether it landed heel first
    FloorSpot expected; // the way its walker is going, as a unit; zero if unknown
} Sole;

// One tile's piece of a sole can press farther out than the whole does.
typedef enum {
    SOLE_WHOLE,
    SOLE_PIECE,
} SolePart;

Sole sole_new(FloorSpot pressure, double length);

// Follows the pressure through so many more seconds.
void sole_press(Sole *sole, FloorSpot pressure, double force, double seconds);

// Whether pressure at this spot could be this shoe's.
bool sole_covers(const Sole *sole, FloorSpot spot, SolePart part);

// A unit; zero if there is no telling.
FloorSpot sole_direction(const Sole *sole);

FloorSpot sole_middle(const Sole *sole);
