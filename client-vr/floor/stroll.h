// A walker made of a mouse: its presses and moves become feet that bear on the tiles.
#pragma once

#include "client-vr/floor/sensing/gait.h"

enum {
    STROLL_MOST_TREADS = 8
};

typedef enum {
    STROLL_LIFTED,
    STROLL_STEP,
    STROLL_STOMP,
    STROLL_TAP,
} StrollPress;

// Zeroed, it is off the floor.
typedef struct {
    GaitStep treads[STROLL_MOST_TREADS]; // the newest, in a ring
    FloorSpot velocities[STROLL_MOST_TREADS];
    int count; // ever
    StrollPress press;
    FloorSpot bearing_from; // where the heading was last taken
    double heading;
    FloorSpot stepped; // where the pointer was at the last step
} Stroll;

// A press puts a foot down, dragging walks on, and a release lifts it.
void stroll_point(Stroll *stroll, FloorSpot at, StrollPress press, double time);

// Sets the forces at that time, and the markers that motion capture would see on the shoes.
void stroll_sense(const Stroll *stroll, const Layout *layout, double time, Forces *forces,
                  Markers *markers);
