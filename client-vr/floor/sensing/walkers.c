#include "client-vr/floor/sensing/walkers.h"

#include "client-vr/floor/sensing/spot.h"

#define LONGEST_STEP 1.1   // metres
#define USUAL_STEP 0.55    // metres
#define LONGEST_FLIGHT 0.5 // seconds with neither foot down
#define QUICKEST_STEP 0.22 // seconds
#define LONGEST_PERIOD 1.5 // seconds between the steps of one walk
#define LEAST_ASIDE 0.04   // metres, to tell left from right
#define LEAST_SPEED 0.2    // m/s, to tell the way
#define JUST_NOW 0.025     // seconds
#define WORST_FIT 0.75     // metres from where a step was expected

static double last_down(const Walker *walker) {
    return fmax(walker->paces[0].last_down, walker->paces[1].last_down);
}

// Over two steps if it can, since left and right then cancel.
static FloorSpot walker_velocity(const Walker *walker) {
    const Pace *paces = walker->paces;
    int back = 0;
    while (back < 2 && paces[back + 1].id &&
           paces[back].time - paces[back + 1].time < LONGEST_PERIOD) {
        back++;
    }
    double seconds = paces[0].time - paces[back].time;
    if (seconds < QUICKEST_STEP) {
        return (FloorSpot){0};
    }
    FloorSpot moved = spot_minus(paces[0].landing, paces[back].landing);
    if (back == 1 && spot_length(paces[1].way) > 0) {
        moved = spot_times(paces[1].way, spot_dot(paces[1].way, moved));
    }
    return spot_times(moved, 1 / seconds);
}

// The way it faces, as a unit; zero if unknown.
static FloorSpot walker_direction(const Walker *walker) {
    FloorSpot velocity = walker_velocity(walker);
    if (spot_length(velocity) > LEAST_SPEED && walker->paces[2].id) {
        return spot_unit(velocity);
    }
    const Pace *paces = walker->paces;
    return spot_length(paces[0].way) > 0 ? paces[0].way : paces[1].way;
}

// In metres, roughly: how far a step is from any that this walker would make.
static double misfit(const Walker *walker, FloorSpot landing, double time) {
    const Pace *paces = walker->paces;
    FloorSpot moved = spot_minus(landing, paces[0].landing);
    double length = spot_length(moved), period = time - paces[0].time;
    bool has_no_free_foot =
        paces[1].id && time - fmin(paces[0].last_down, paces[1].last_down) < JUST_NOW;
    if (!walker->id || time - last_down(walker) > LONGEST_FLIGHT || length > LONGEST_STEP) {
        return INFINITY;
    }
    double cost = (has_no_free_foot ? 0.5 : 0) + (period < QUICKEST_STEP ? 0.4 + length : 0) +
                  (time - last_down(walker) > JUST_NOW ? 0.15 : 0);
    FloorSpot way = walker_direction(walker);
    if (spot_length(way) == 0 || period > LONGEST_PERIOD) {
        return cost + 0.15 + length / 3;
    }
    double speed = spot_length(walker_velocity(walker));
    double expected = speed > 0 ? speed * period : USUAL_STEP;
    double along = spot_dot(way, moved), aside = fabs(spot_right_of(way, moved));
    return cost + hypot(0.6 * (along - expected), 1.5 * fmax(0, aside - 0.2));
}

FloorSpot walker_way(const Walker *walker) {
    FloorSpot way = walker_direction(walker), velocity = walker_velocity(walker);
    return spot_length(way) == 0 && spot_length(velocity) > 2 * LEAST_SPEED ? spot_unit(velocity)
                                                                            : way;
}

const Walker *walkers_add(Walkers *walkers, uint32_t step, FloorSpot landing, double time) {
    Walker *best = NULL, *idlest = &walkers->items[0];
    double least = WORST_FIT;
    for (Walker *walker = walkers->items; walker < walkers->items + FEET_MOST; walker++) {
        double cost = misfit(walker, landing, time);
        if (cost < least) {
            least = cost;
            best = walker;
        }
        if (idlest->id && (!walker->id || last_down(walker) < last_down(idlest))) {
            idlest = walker;
        }
    }
    if (!best) {
        best = idlest;
        *best = (Walker){.id = ++walkers->last_id};
    }
    // A foot that is still down, while the other taps or stamps, stays the step before.
    Pace *paces = best->paces;
    bool stands_on_elder = paces[1].id && paces[1].last_down > paces[0].last_down;
    paces[2] = paces[stands_on_elder ? 0 : 1];
    paces[1] = paces[stands_on_elder ? 1 : 0];
    paces[0] = (Pace){.id = step, .landing = landing, .time = time, .last_down = time};
    return best;
}

static Side other_side(Side side) {
    return side == SIDE_LEFT ? SIDE_RIGHT : side == SIDE_RIGHT ? SIDE_LEFT : SIDE_EITHER;
}

// Feet turn out, so the way of walking is between the ways of the two.
static void tell_sides(Walker *walker) {
    Pace *latest = &walker->paces[0], *before = &walker->paces[1];
    FloorSpot way = spot_unit(spot_moved(latest->way, before->way, 1));
    if (spot_length(way) == 0 || spot_length(latest->way) == 0) {
        way = walker_direction(walker);
    }
    double aside = spot_right_of(way, spot_minus(latest->landing, before->landing));
    if (fabs(aside) < LEAST_ASIDE) {
        latest->side = other_side(before->side);
        return;
    }
    latest->side = aside > 0 ? SIDE_RIGHT : SIDE_LEFT;
    if (before->side == SIDE_EITHER) {
        before->side = other_side(latest->side);
    }
}

Pace walkers_follow(Walkers *walkers, uint32_t step, FloorSpot landing, FloorSpot way,
                    double time) {
    for (Walker *walker = walkers->items; walker < walkers->items + FEET_MOST; walker++) {
        for (int back = 0; back < 3; back++) {
            Pace *pace = &walker->paces[back];
            if (pace->id != step) {
                continue;
            }
            pace->landing = landing;
            pace->way = way;
            pace->last_down = time;
            if (back == 0 && walker->paces[1].id) {
                tell_sides(walker);
                pace->velocity = walker_velocity(walker);
            }
            return *pace;
        }
    }
    return (Pace){0};
}
