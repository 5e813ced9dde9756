// Made-up walkers: the forces that given steps put on the tiles. For simulation, tests and timing.
#pragma once

#include "client-vr/floor/sensing/steps.h"

typedef enum {
    GAIT_ROLL, // heel to toe, with the two humps of walking
    GAIT_STOP, // heel first, then flat
    GAIT_FLAT, // a stomp, a shuffle or a stand
    GAIT_TAP,  // the ball of the foot alone
} GaitKind;

// One foot's time on the floor.
typedef struct {
    GaitKind kind;
    FloorSpot at; // the middle of the sole
    double heading;
    Side side;
    double start, duration; // seconds; the duration may be INFINITY unless it rolls
    double ramp;            // seconds for the force to rise, and to fall
    double peak;            // newtons
    double length;          // of the sole; 0 for 0.27 m
} GaitStep;

// Adds what it presses with at that time, if anything.
void gait_press(const GaitStep *tread, double time, const Layout *layout, Forces *forces);

typedef struct {
    FloorSpot from; // the body's place at the first step
    double heading;
    double turn;   // degrees a step
    double start;  // seconds
    double speed;  // m/s
    double stride; // metres from one foot to the other, along the way
    double weight; // newtons
    double shoe;   // the length of a sole; 0 for 0.27 m
    uint64_t seed; // for small differences between steps
} GaitWalk;

// Fills in `count` steps, the left foot first.
void gait_plan(const GaitWalk *walk, GaitStep *treads, int count);

// Sets the forces of up to four people who walk to and fro for ever, each in a lane.
void gait_crowd(const Layout *layout, int walkers, double time, Forces *forces);
