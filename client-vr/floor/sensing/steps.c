#include "client-vr/floor/sensing/steps.h"

#include "client-vr/floor/sensing/contacts.h"
#include "client-vr/floor/sensing/spot.h"
#include "client-vr/floor/sensing/walkers.h"
#include "common/base/memory.h"

#include <string.h>

#define CONFIRM_SECONDS 0.011 // a shorter load is a glitch, not a foot
#define MARKER_REACH 0.22     // metres from a shoe's marker to its pressure
#define MARKER_HEIGHT 0.25    // metres; higher is no shoe on the floor
#define MARKER_SETTLES 0.3    // seconds; after that the heel lifts, and the marker leaves the print
#define DOUBT_REACH 0.35      // metres from a captured shoe, within which a load may be that shoe's
#define DOUBT_SECONDS 0.15

// In lengths of a sole, from its middle: where pressure is taken to be a captured shoe's.
#define SHOE_REACH_ALONG 0.72
#define SHOE_REACH_ASIDE 0.3

const Param step_params[] = {
    {PARAM(StepSettings, threshold, PARAM_NUMBER), .unit = "N", .min = 8, .max = 500,
     .fallback = 20, .help = "The least force on a tile that counts as a foot."},
    {PARAM(StepSettings, shoe, PARAM_NUMBER), .unit = "m", .min = 0.12, .max = 0.4,
     .fallback = 0.27, .help = "The length of a sole."},
    {0},
};

struct Steps {
    Contacts contacts;
    Walkers walkers;
    Foot feet[FEET_MOST];     // by contact; the id is 0 until that is confirmed
    bool is_piece[FEET_MOST]; // by contact: of a shoe that is down already
    uint32_t last_id;
    double time;
    Feet result;
};

Steps *steps_new(const Layout *layout, const StepSettings *settings) {
    StepSettings defaults;
    params_reset(step_params, &defaults);
    Steps *steps = memory_new(1, sizeof *steps);
    contacts_start(&steps->contacts, layout, settings ? settings : &defaults);
    steps->time = NAN;
    return steps;
}

void steps_free(Steps *steps) {
    free(steps);
}

static void land(Steps *steps, Contact *contact, Foot *foot) {
    *foot = (Foot){.id = ++steps->last_id, .length = contact->sole.length, .fresh = true};
    foot->landed = steps->time - contact->sole.age;
    const Walker *walker =
        walkers_add(&steps->walkers, foot->id, contact->sole.landing, foot->landed);
    foot->walker = walker->id;
    contact->sole.expected = walker_way(walker);
}

static void judge_by_force(Steps *steps, const Contact *contact, Foot *foot) {
    const Sole *sole = &contact->sole;
    FloorSpot way = sole_direction(sole);
    Pace pace = walkers_follow(&steps->walkers, foot->id, sole->landing,
                               sole->is_rolled ? way : (FloorSpot){0}, steps->time);
    foot->pressure = contact->pressure;
    foot->force = contact->force;
    foot->peak = contact->peak;
    if (!foot->captured || foot->side == SIDE_EITHER) {
        foot->side = pace.side;
    }
    if (!foot->captured) {
        foot->at = sole_middle(sole);
        foot->velocity = pace.velocity;
        foot->heading = spot_length(way) > 0 ? spot_heading(way) : 0;
    }
}

static bool is_nearest_foot(const Steps *steps, const Foot *foot, FloorSpot spot) {
    for (int i = 0; i < FEET_MOST; i++) {
        const Foot *other = &steps->feet[i];
        if (other->id && other != foot && other->captured &&
            spot_distance(other->at, spot) < fmin(0.05, spot_distance(foot->at, spot))) {
            return false;
        }
    }
    return true;
}

static const Marker *marker_on(const Steps *steps, const Foot *foot, const Markers *markers) {
    const Marker *best = NULL;
    double nearest = MARKER_REACH;
    for (const Marker *marker = markers->items; marker < markers->items + markers->count;
         marker++) {
        double distance = spot_distance(marker->at, foot->captured ? foot->at : foot->pressure);
        if (distance < nearest && marker_is_live(marker, steps->time) &&
            fabs(marker->height) < MARKER_HEIGHT && is_nearest_foot(steps, foot, marker->at)) {
            best = marker;
            nearest = distance;
        }
    }
    return best;
}

static void judge_by_capture(const Steps *steps, Foot *foot, const Markers *markers) {
    bool is_settled = foot->captured && steps->time - foot->landed > MARKER_SETTLES;
    const Marker *marker = is_settled ? NULL : marker_on(steps, foot, markers);
    if (!marker) {
        return;
    }
    if (foot->fresh) {
        foot->velocity = marker->velocity;
    }
    foot->captured = true;
    foot->at = marker->at;
    foot->heading = marker->heading;
    if (strcasestr(marker->name, "left")) {
        foot->side = SIDE_LEFT;
    } else if (strcasestr(marker->name, "right")) {
        foot->side = SIDE_RIGHT;
    }
}

static bool lies_on(const Foot *foot, FloorSpot spot) {
    FloorSpot way = spot_from_heading(foot->heading);
    FloorSpot offset = spot_minus(spot, foot->at);
    return fabs(spot_dot(way, offset)) < SHOE_REACH_ALONG * foot->length &&
           fabs(spot_right_of(way, offset)) < SHOE_REACH_ASIDE * foot->length;
}

// Where two feet share a tile, force alone can split one shoe in two. So a load with no marker of
// its own, next to a captured shoe, waits until its place is sure, and is no foot if that is on the
// shoe.
static bool is_a_foot(Steps *steps, int index, const Markers *markers) {
    const Contact *contact = &steps->contacts.items[index];
    FloorSpot spot = contact->pressure;
    if (contact->sole.age < CONFIRM_SECONDS) {
        return false;
    }
    if (markers && marker_on(steps, &(Foot){.at = spot, .pressure = spot}, markers)) {
        return true;
    }
    bool is_in_doubt = false;
    for (const Foot *foot = steps->feet; foot < steps->feet + FEET_MOST; foot++) {
        if (foot->captured && spot_distance(foot->at, spot) < DOUBT_REACH) {
            is_in_doubt = contact->sole.age < DOUBT_SECONDS;
            steps->is_piece[index] |= lies_on(foot, spot);
        }
    }
    return !is_in_doubt && !steps->is_piece[index];
}

static void report(Steps *steps, Foot *foot) {
    if (foot->id && !foot->reported) {
        foot->reported = true;
        steps->result.footfalls[steps->result.footfall_count++] = *foot;
    }
}

static void follow(Steps *steps, int index, const Markers *markers) {
    Contact *contact = &steps->contacts.items[index];
    Foot *foot = &steps->feet[index];
    foot->fresh = false;
    if (!contact->is_down) {
        report(steps, foot);
        *foot = (Foot){0};
        steps->is_piece[index] = false;
        return;
    }
    if (!foot->id && !is_a_foot(steps, index, markers)) {
        return;
    }
    if (!foot->id) {
        land(steps, contact, foot);
    }
    judge_by_force(steps, contact, foot);
    if (markers) {
        judge_by_capture(steps, foot, markers);
    }
    if (steps->time - foot->landed >= STEPS_STANDING_SECONDS) {
        report(steps, foot);
    }
    steps->result.down[steps->result.down_count++] = *foot;
}

const Feet *steps_update(Steps *steps, double time, const Forces *forces, const Markers *markers) {
    double seconds = time > steps->time ? time - steps->time : 0;
    steps->time = time;
    steps->result.down_count = steps->result.footfall_count = 0;
    contacts_update(&steps->contacts, forces, seconds);
    for (int i = 0; i < FEET_MOST; i++) {
        follow(steps, i, markers);
    }
    return &steps->result;
}
