// Strings steps together into walkers, which gives each step a side and a velocity.
#pragma once

#include "client-vr/floor/sensing/steps.h"

typedef struct {
    uint32_t id; // of the step; 0 for none
    FloorSpot landing;
    double time;
    FloorSpot way; // its direction, as a unit; zero if unknown
    Side side;
    FloorSpot velocity; // its walker's, in m/s; zero for a first step
    double last_down;   // seconds
} Pace;

typedef struct {
    uint32_t id;
    Pace paces[3]; // the latest first
} Walker;

// Zeroed, it has none.
typedef struct {
    Walker items[FEET_MOST];
    uint32_t last_id;
} Walkers;

// Gives a step that has just landed to the likeliest walker, or to a new one.
const Walker *walkers_add(Walkers *walkers, uint32_t step, FloorSpot landing, double time);

// Notes that a step is still down, and what has been learnt of it. Returns all that is known.
Pace walkers_follow(Walkers *walkers, uint32_t step, FloorSpot landing, FloorSpot way, double time);

// The best guess at the way it faces, as a unit; zero if there is none.
FloorSpot walker_way(const Walker *walker);
