#include "client-vr/floor/sensing/gauges.h"

#include "client-vr/floor/firmware/frame.h"
#include "common/base/numeric.h"

#include <math.h>
#include <stdlib.h>

// Newtons.
enum {
    QUIET_TILE = 4,  // less is given as none
    EMPTY_TILE = 12, // less is drift at once
    LIGHT_TILE = 60, // less is drift once it has lasted
    MOST_DRIFT = 30,
    PRESSED = 25,
    RESPONDING = 2,
};

enum {
    LIGHT_FRAMES = 10 * FRAME_RATE,
    RISING_DRIFT_FRAMES = 5 * FRAME_RATE,
    FALLING_DRIFT_FRAMES = FRAME_RATE / 2,
    JITTER_FRAMES = FRAME_RATE / 2,
    STUCK_FRAMES = 3 * FRAME_RATE,
    DEAD_FRAMES = FRAME_RATE / 5,
};

// Readings.
enum {
    STEADY_RANGE = 4,
    SHORTED = FRAME_FULL_SCALE - 4,
    NOISY_JITTER = 20,
    MOST_JITTER = 200
};

const char *const sensor_fault_texts[] = {
    [FAULT_NONE] = "works",
    [FAULT_DEAD] = "is dead: it reads nothing under load, so look for a broken wire",
    [FAULT_STUCK] =
        "is stuck: it reads a load that its neighbours do not, so look for a short or a jam",
    [FAULT_NOISY] = "is noisy: look for a loose contact or a missing resistor",
};

// As fmax(), which would be a call, for every sensor in every frame.
static double at_least(double least, double value) {
    return value > least ? value : least;
}

// A rigid tile under one load has nw * se = ne * sw.
static double force_implied(const double *forces, int corner) {
    double across = at_least(0, forces[corner ^ 1]), along = at_least(0, forces[corner ^ 2]);
    return clamp(across * along / at_least(1, forces[corner ^ 3]), 0, 4 * (across + along));
}

static void follow_readings(Gauge *gauge, int reading) {
    double bend = abs(reading - 2 * gauge->before[0] + gauge->before[1]);
    gauge->jitter += (clamp(bend, 0, MOST_JITTER) - gauge->jitter) / JITTER_FRAMES;
    gauge->before[1] = gauge->before[0];
    gauge->before[0] = reading;
    if (abs(reading - gauge->steady_reading) > STEADY_RANGE) {
        gauge->steady_reading = reading;
        gauge->steady_frames = 0;
    } else if (gauge->steady_frames < STUCK_FRAMES) {
        gauge->steady_frames++;
    }
}

// A transducer shakes the whole tile, so noise is judged against that of the other corners.
static bool is_noisy(const Gauges *gauges, const Gauge *gauge) {
    double limit = NOISY_JITTER;
    for (const Gauge *other = gauges->corners; other < gauges->corners + CORNER_COUNT; other++) {
        limit = other == gauge ? limit : at_least(limit, 4 * other->jitter);
    }
    return gauge->jitter > (gauge->fault == FAULT_NOISY ? limit / 2 : limit) ||
           gauge->jitter > MOST_JITTER / 2.0;
}

static bool is_stuck(const Gauge *gauge, const double *forces, int corner) {
    if (gauge->fault == FAULT_STUCK && gauge->steady_frames > 0) {
        return true;
    }
    bool is_alone = at_least(forces[corner ^ 1], forces[corner ^ 2]) < forces[corner] / 20;
    return is_alone && forces[corner] > MOST_DRIFT &&
           (gauge->before[0] >= SHORTED || gauge->steady_frames == STUCK_FRAMES);
}

static void diagnose(Gauges *gauges, const double *forces, int corner) {
    Gauge *gauge = &gauges->corners[corner];
    if (forces[corner] > RESPONDING) {
        gauge->unresponsive_frames = 0;
    } else if (force_implied(forces, corner) > PRESSED &&
               gauge->unresponsive_frames < DEAD_FRAMES) {
        gauge->unresponsive_frames++;
    }
    gauge->fault = is_noisy(gauges, gauge)                     ? FAULT_NOISY
                   : is_stuck(gauge, forces, corner)           ? FAULT_STUCK
                   : gauge->unresponsive_frames == DEAD_FRAMES ? FAULT_DEAD
                                                               : FAULT_NONE;
    gauge->was_pressed |= forces[corner] > PRESSED;
}

static void follow_drift(Gauges *gauges, const double *forces) {
    double total = forces[0] + forces[1] + forces[2] + forces[3];
    gauges->light_frames =
        total < LIGHT_TILE ? gauges->light_frames + (gauges->light_frames < LIGHT_FRAMES) : 0;
    if (total > EMPTY_TILE && gauges->light_frames < LIGHT_FRAMES) {
        return;
    }
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        Gauge *gauge = &gauges->corners[corner];
        double frames = forces[corner] < -RESPONDING ? FALLING_DRIFT_FRAMES : RISING_DRIFT_FRAMES;
        gauge->drift = clamp(gauge->drift + forces[corner] / frames, -MOST_DRIFT, MOST_DRIFT);
    }
}

// If nobody seems to be on the tile, its first reading is its own weight.
static void begin(Gauges *gauges, const Curve *curves, const uint16_t *readings) {
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        double force = curve_newtons(&curves[corner], readings[corner]);
        gauges->corners[corner] = (Gauge){
            .drift = fabs(force) < MOST_DRIFT ? force : 0,
            .before = {readings[corner], readings[corner]},
        };
    }
    gauges->has_begun = true;
}

void gauges_read(Gauges *gauges, const Curve curves[CORNER_COUNT],
                 const uint16_t readings[CORNER_COUNT], float newtons[CORNER_COUNT]) {
    if (!gauges->has_begun) {
        begin(gauges, curves, readings);
    }
    double forces[CORNER_COUNT], trusted[CORNER_COUNT], total = 0;
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        Gauge *gauge = &gauges->corners[corner];
        follow_readings(gauge, readings[corner]);
        forces[corner] = curve_newtons(&curves[corner], readings[corner]) - gauge->drift;
    }
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        diagnose(gauges, forces, corner);
        trusted[corner] = gauges->corners[corner].fault ? 0 : forces[corner];
        total += trusted[corner];
    }
    follow_drift(gauges, trusted);
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        double force =
            gauges->corners[corner].fault ? force_implied(trusted, corner) : trusted[corner];
        newtons[corner] = total < QUIET_TILE ? 0 : (float)clamp(force, 0, CORNER_MOST_FORCE);
    }
}
