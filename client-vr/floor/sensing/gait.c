#include "client-vr/floor/sensing/gait.h"

#include "client-vr/floor/sensing/spot.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"

#include <math.h>

#define STANCE_WIDTH 0.16 // metres between the feet, across the way
#define USUAL_SOLE 0.27
#define TOE_OUT 7.0 // degrees

// A sole bears on three pads, with nothing under the arch. Metres, from its middle.
static const struct {
    double along, half_length, half_width;
} pads[] = {{-0.095, 0.03, 0.025}, {0.06, 0.03, 0.04}, {0.115, 0.015, 0.025}};

static double force_of(const GaitStep *tread, double age) {
    double force = tread->peak * smooth_step(fmin(age, tread->duration - age) / tread->ramp);
    if (tread->kind != GAIT_ROLL) {
        return force;
    }
    double middle = (age / tread->duration - 0.5) / 0.25;
    return force * (1 - 0.3 * smooth_step(1 - fabs(middle)));
}

// From 0, all on the heel, through 1, all on the ball, to 2, all on the toes.
static double roll_of(const GaitStep *tread, double age) {
    double phase = age / tread->duration;
    switch (tread->kind) {
    case GAIT_ROLL:
        return smooth_step((phase - 0.08) / 0.6) + 0.8 * smooth_step((phase - 0.7) / 0.3);
    case GAIT_STOP:
        return 0.55 * smooth_step((age - 0.05) / 0.25);
    case GAIT_FLAT:
        return 0.6;
    case GAIT_TAP:
        break;
    }
    return 1;
}

void gait_press(const GaitStep *tread, double time, const Layout *layout, Forces *forces) {
    double age = time - tread->start;
    if (age <= 0 || age >= tread->duration) {
        return;
    }
    double force = force_of(tread, age), roll = roll_of(tread, age);
    double size = tread->length > 0 ? tread->length / USUAL_SOLE : 1;
    FloorSpot ahead = spot_from_heading(tread->heading);
    for (int pad = 0; pad < COUNT_OF(pads); pad++) {
        double share = 1 - fabs(roll - pad);
        for (int point = 0; share > 0 && point < 9; point++) {
            int row = point / 3 - 1, column = point % 3 - 1;
            double along = size * (pads[pad].along + row * pads[pad].half_length);
            double right = size * column * pads[pad].half_width;
            FloorSpot spot = spot_aside(spot_moved(tread->at, ahead, along), ahead, right);
            forces_add_load(forces, layout, spot, force * share / 9);
        }
    }
}

static double wobble(uint64_t *seed, double most) {
    return (2 * random_fraction(seed) - 1) * most;
}

void gait_plan(const GaitWalk *walk, GaitStep *treads, int count) {
    uint64_t seed = walk->seed;
    FloorSpot body = walk->from;
    double period = walk->stride / walk->speed;
    for (int step = 0; step < count; step++) {
        double heading = walk->heading + step * walk->turn, right = step % 2 ? 1 : -1;
        FloorSpot ahead = spot_from_heading(heading);
        double aside = right * STANCE_WIDTH / 2 + wobble(&seed, 0.015);
        GaitStep *tread = &treads[step];
        *tread = (GaitStep){
            .kind = GAIT_ROLL,
            .length = walk->shoe,
            .at = spot_aside(body, ahead, aside),
            .side = step % 2 ? SIDE_RIGHT : SIDE_LEFT,
            .duration = 1.24 * period, // both feet are down for part of each step
            .ramp = 0.24 * period,
        };
        tread->heading = heading + right * TOE_OUT + wobble(&seed, 3);
        tread->start = walk->start + step * period + wobble(&seed, 0.01);
        tread->peak = walk->weight * (1.1 + wobble(&seed, 0.05));
        double stride = walk->stride * (1 + wobble(&seed, 0.05));
        body = spot_moved(body, ahead, stride);
    }
}

void gait_crowd(const Layout *layout, int walkers, double time, Forces *forces) {
    *forces = (Forces){0};
    double width = layout->columns * layout->tile, depth = layout->rows * layout->tile;
    GaitStep treads[2 * LAYOUT_MOST_SIDE];
    for (int walker = 0; walker < walkers; walker++) {
        GaitWalk walk = {.speed = 0.9 + 0.07 * walker, .stride = 0.5, .weight = 620 + 60 * walker};
        int count = (int)clamp((depth - 0.3) / walk.stride + 1, 1, COUNT_OF(treads));
        double crossing = (count + 0.5) * walk.stride / walk.speed;
        double lap = floor(time / crossing);
        bool southward = fmod(lap + walker, 2) == 0;
        walk.from = (FloorSpot){(walker + 0.5) * width / walkers, southward ? 0.15 : depth - 0.15};
        walk.heading = southward ? 180 : 0;
        walk.start = lap * crossing + 0.02;
        walk.seed = (uint64_t)fabs(lap) * 16 + walker;
        gait_plan(&walk, treads, count);
        for (int step = 0; step < count; step++) {
            gait_press(&treads[step], time, layout, forces);
        }
    }
}
