#include "client-vr/floor/sensing/sole.h"

#include "client-vr/floor/sensing/spot.h"

#define LANDING_SECONDS 0.05
#define ROLLING_SECONDS 0.45 // a roll has begun by then, or there is none
#define SMOOTHING_SECONDS 0.012

// In lengths of a sole.
#define LEAST_ROLL 0.13
#define HEEL_TO_MIDDLE 0.35
#define HEEL_TO_BALL 0.72
#define HEEL_TO_TOES 0.9
#define BEHIND_HEEL 0.2
#define HALF_WIDTH 0.2
#define MIDDLE_TO_END 0.5

Sole sole_new(FloorSpot pressure, double length) {
    return (Sole){.length = length, .landing = pressure, .pressure = pressure};
}

static bool is_undecided(const Sole *sole) {
    return !sole->is_rolled && sole->age < ROLLING_SECONDS;
}

void sole_press(Sole *sole, FloorSpot pressure, double force, double seconds) {
    sole->age += seconds;
    sole->pressure = spot_toward(sole->pressure, pressure, seconds / (seconds + SMOOTHING_SECONDS));
    if (sole->age <= LANDING_SECONDS) {
        sole->landed += force;
        sole->landing = spot_toward(sole->landing, pressure, force / sole->landed);
        return;
    }
    FloorSpot roll = spot_minus(sole->pressure, sole->landing);
    // Once the load is on the ball, a drift of the pressure is more likely the other foot's doing.
    bool is_growing = spot_length(roll) > spot_length(sole->roll) &&
                      spot_length(sole->roll) < 0.55 * sole->length && sole->age < ROLLING_SECONDS;
    if (is_growing && sole_covers(sole, sole->pressure)) {
        sole->roll = roll;
        sole->is_rolled = spot_length(roll) > LEAST_ROLL * sole->length;
    }
}

bool sole_covers(const Sole *sole, FloorSpot spot) {
    FloorSpot offset = spot_times(spot_minus(spot, sole->landing), 1 / sole->length);
    if (is_undecided(sole)) {
        return spot_length(offset) < HEEL_TO_BALL;
    }
    FloorSpot way = sole_direction(sole);
    if (spot_length(way) == 0) {
        return spot_length(offset) < MIDDLE_TO_END - HALF_WIDTH / 2;
    }
    double along = spot_dot(way, offset), aside = fabs(spot_right_of(way, offset));
    if (!sole->is_rolled) {
        return fabs(along) < MIDDLE_TO_END && aside < HALF_WIDTH;
    }
    // A short roll gives a doubtful direction.
    double doubt = 0.04 * fabs(along) * sole->length / spot_length(sole->roll);
    return along > -BEHIND_HEEL && along < HEEL_TO_TOES && aside < HALF_WIDTH + doubt;
}

FloorSpot sole_direction(const Sole *sole) {
    return sole->is_rolled ? spot_unit(sole->roll) : sole->expected;
}

FloorSpot sole_middle(const Sole *sole) {
    double ahead = sole->is_rolled ? HEEL_TO_MIDDLE * sole->length : 0;
    return spot_moved(sole->landing, sole_direction(sole), ahead);
}
