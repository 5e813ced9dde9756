#include "client-vr/floor/stroll.h"

#include "client-vr/floor/sensing/spot.h"
#include "common/base/rect.h"

#include <math.h>
#include <stdio.h>

// Metres.
#define STRIDE 0.42
#define HALF_STANCE 0.09
#define TURNS_WITHIN 0.06
// Seconds.
#define SHORTEST_TREAD 0.22
#define BOTH_FEET_DOWN 0.08
#define MOST_SPEED 2.0 // m/s

static const GaitStep manners[] = {
    [STROLL_STEP] = {.kind = GAIT_STOP, .ramp = 0.09, .peak = 750},
    [STROLL_STOMP] = {.kind = GAIT_FLAT, .ramp = 0.02, .peak = 1600},
    [STROLL_TAP] = {.kind = GAIT_FLAT, .ramp = 0.04, .peak = 160},
};

static GaitStep *newest(Stroll *stroll) {
    return &stroll->treads[(stroll->count - 1) % STROLL_MOST_TREADS];
}

// However short a click is, it makes a whole step.
static void lift(GaitStep *tread, double time) {
    tread->duration = fmax(time - tread->start, SHORTEST_TREAD) + tread->ramp;
}

// A first step lands on the pointer, and the later ones at either side of its path.
static void plant(Stroll *stroll, FloorSpot at, double speed, double time) {
    int index = stroll->count++ % STROLL_MOST_TREADS;
    GaitStep *tread = &stroll->treads[index];
    FloorSpot way = spot_from_heading(stroll->heading);
    *tread = manners[stroll->press];
    tread->side = stroll->count % 2 ? SIDE_LEFT : SIDE_RIGHT;
    double aside = speed == 0 ? 0 : tread->side == SIDE_LEFT ? -HALF_STANCE : HALF_STANCE;
    tread->at = spot_aside(at, way, aside);
    tread->heading = stroll->heading;
    tread->start = time;
    tread->duration = INFINITY;
    stroll->velocities[index] = spot_times(way, speed);
    stroll->stepped = at;
}

static void turn(Stroll *stroll, FloorSpot at) {
    FloorSpot moved = spot_minus(at, stroll->bearing_from);
    if (spot_length(moved) > TURNS_WITHIN) {
        stroll->heading = spot_heading(moved);
        stroll->bearing_from = at;
    }
}

void stroll_point(Stroll *stroll, FloorSpot at, StrollPress press, double time) {
    turn(stroll, at);
    StrollPress before = stroll->press;
    stroll->press = press;
    double gone = spot_distance(at, stroll->stepped);
    if (before != STROLL_LIFTED && press != before) {
        lift(newest(stroll), time);
    }
    if (press != STROLL_LIFTED && press != before) {
        plant(stroll, at, 0, time);
    } else if (press != STROLL_LIFTED && gone >= STRIDE) {
        double speed = gone / fmax(time - newest(stroll)->start, gone / MOST_SPEED);
        lift(newest(stroll), time + BOTH_FEET_DOWN);
        plant(stroll, at, speed, time);
    }
}

void stroll_sense(const Stroll *stroll, const Layout *layout, double time, Forces *forces,
                  Markers *markers) {
    *forces = (Forces){0};
    markers->count = 0;
    for (int i = 0; i < int_min(stroll->count, STROLL_MOST_TREADS); i++) {
        const GaitStep *tread = &stroll->treads[i];
        if (time <= tread->start + tread->duration) {
            gait_press(tread, time, layout, forces);
            Marker *marker = &markers->items[markers->count++];
            *marker = (Marker){.seen = time,
                               .at = tread->at,
                               .heading = tread->heading,
                               .velocity = stroll->velocities[i]};
            snprintf(marker->name, sizeof marker->name, "%s %d",
                     tread->side == SIDE_LEFT ? "left" : "right", i);
        }
    }
}
