// Finds feet, steps and walkers in the forces on the tiles. It reads no clock and does no I/O.
#pragma once

#include "client-vr/floor/sensing/layout.h"
#include "client-vr/floor/sensing/markers.h"
#include "common/ops/underfoot/footstep.h"

enum {
    FEET_MOST = 32
};

typedef struct {
    double threshold; // newtons on a tile
    double shoe;      // the length of a sole
} StepSettings;

extern const Param step_params[];

typedef struct {
    uint32_t id;     // of this step, from 1
    uint32_t walker; // from 1
    Side side;
    FloorSpot at;       // the middle of the sole; the estimate improves as the foot rolls
    FloorSpot pressure; // the centre of pressure
    double heading;
    FloorSpot velocity; // m/s, with which it came down
    double length;
    double force, peak; // newtons now, and the most so far
    double landed;      // seconds
    bool captured;      // whether motion capture placed it
    bool fresh;         // whether this is its first update
    bool reported;      // whether its footfall has been given, in this update or an earlier one
} Foot;

typedef struct {
    Foot down[FEET_MOST];
    int down_count;
    // Those that this update completed. Every foot that was down gives exactly one: when it lifts,
    // or once it has stood for STEPS_STANDING_SECONDS.
    Foot footfalls[FEET_MOST];
    int footfall_count;
} Feet;

#define STEPS_STANDING_SECONDS 1.5

typedef struct Steps Steps;

// NULL settings stand for the defaults.
Steps *steps_new(const Layout *layout, const StepSettings *settings);
void steps_free(Steps *steps);

// Call it 50 to 1,000 times a second, with a time that never goes back. `markers` may be NULL. The
// result lasts until the next call. An update with no force at all lifts every foot.
const Feet *steps_update(Steps *steps, double time, const Forces *forces, const Markers *markers);
