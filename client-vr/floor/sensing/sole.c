#include "client-vr/floor/sensing/sole.h"

#include "client-vr/floor/sensing/spot.h"

#define LANDING_SECONDS 0.05
#define ROLLING_SECONDS 0.45 // a roll has begun by then, or there is none
#define SMOOTHING_SECONDS 0.012

// In lengths of a sole.
#define LEAST_ROLL 0.13
#define HEEL_TO_MIDDLE 0.35
#define HEEL_TO_BALL 0.8
#define HEEL_TO_TOES 0.9
#define BEHIND_HEEL 0.2
#define HALF_WIDTH 0.2
#define MIDDLE_TO_END 0.42
#define PIECE_MARGIN 0.14
#define DOUBT 0.05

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
    if (is_growing && sole_covers(sole, sole->pressure, SOLE_WHOLE)) {
        sole->roll = roll;
        sole->is_rolled = spot_length(roll) > LEAST_ROLL * sole->length;
    }
}

bool sole_covers(const Sole *sole, FloorSpot spot, SolePart part) {
    FloorSpot offset = spot_times(spot_minus(spot, sole->landing), 1 / sole->length);
    double margin = part == SOLE_PIECE ? PIECE_MARGIN : 0;
    if (is_undecided(sole)) {
        return spot_length(offset) < HEEL_TO_BALL + margin;
    }
    FloorSpot way = sole_direction(sole);
    double along = spot_dot(way, offset), aside = fabs(spot_right_of(way, offset));
    if (!sole->is_rolled) {
        return spot_length(offset) < MIDDLE_TO_END + margin &&
               (part == SOLE_PIECE || aside < HALF_WIDTH);
    }
    // A short roll gives a doubtful direction.
    double doubt = DOUBT * fabs(along) * sole->length / spot_length(sole->roll);
    return along > -BEHIND_HEEL - margin && along < HEEL_TO_TOES + margin &&
           aside < HALF_WIDTH + doubt + margin / 2;
}

FloorSpot sole_direction(const Sole *sole) {
    return sole->is_rolled ? spot_unit(sole->roll) : sole->expected;
}

FloorSpot sole_middle(const Sole *sole) {
    double ahead = sole->is_rolled ? HEEL_TO_MIDDLE * sole->length : 0;
    return spot_moved(sole->landing, sole_direction(sole), ahead);
}
