#include "common/layout/lanes.h"

#include "common/base/memory.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"
#include "common/layout/works.h"

// Metres.
#define LANE_WIDTH 4.5
#define LANE_SHOULDER 4.0
#define STRIDE 10.0
#define LANES_APART 34.0 // room for two rows of houses
#define FRONTAGE_STEP 3.0
#define PLOT_MIDDLE 8.0 // from the verge
#define WIDEST_STREET 30.0

#define MAX_GRADE 0.16

enum {
    SHORTEST_LANE = 4, // points
    START_TRIES = 40,
    MAX_TRIES = 300,
};

typedef struct {
    Site *site;
    LanePlan plan;
    Frontage *spots;
    int count;
    int ways_seen;
} Network;

// A road on a bank, or along a shore, gives no frontage there.
static bool has_plot(const Network *network, const Frontage *spot) {
    for (int side = -90; side <= 90; side += 180) {
        Point plot = point_toward(spot->at, spot->heading + side, spot->width / 2 + PLOT_MIDDLE);
        if (survey_is_firm(network->site, plot, 0, network->plan.max_slope)) {
            return true;
        }
    }
    return false;
}

// Takes in the site's roads that it has not seen yet.
static void survey_ways(Network *network) {
    const LanePlan *plan = &network->plan;
    for (; network->ways_seen < network->site->way_count; network->ways_seen++) {
        Way way = network->site->ways[network->ways_seen];
        Claim piece = claim_of_road(way.from, way.to, way.width);
        // Only the part that passes the village is walked, however long the piece.
        double nearest = (plan->centre.x - way.from.x) * piece.east +
                         (plan->centre.y - way.from.y) * piece.south;
        double first = fmax(nearest - plan->radius, 0);
        double last = fmin(nearest + plan->radius, 2 * piece.half_width);
        for (int i = 0; first + i * FRONTAGE_STEP < last; i++) {
            Point at =
                line_point((Points){(Point[]){way.from, way.to}, 2}, first + i * FRONTAGE_STEP);
            Frontage spot = {at, heading_between(way.from, way.to), way.width,
                             distance_between(at, plan->centre)};
            if (spot.distance <= plan->radius && !way.is_river && way.width <= WIDEST_STREET &&
                has_plot(network, &spot)) {
                network->spots = memory_grow(network->spots, network->count, sizeof spot);
                network->spots[network->count++] = spot;
            }
        }
    }
}

static bool is_crowded(const Network *network, Point at, double room) {
    for (int i = 0; i < network->count; i++) {
        if (distance_between(network->spots[i].at, at) < room) {
            return true;
        }
    }
    return false;
}

// Of the next stride; infinite if it cannot be made. A lane starts on another, and must then draw
// away from it.
static double grade_of(const Network *network, Points lane, Point to) {
    Site *site = network->site;
    Point from = lane.items[lane.count - 1];
    Claim claim = claim_of_road(from, to, LANE_WIDTH + 1);
    claim.stature = lane.count == 1 ? STATURE_JUNCTION : STATURE_ROAD;
    double room = fmin(0.7 * STRIDE * lane.count, LANES_APART);
    double grade = fabs(to.z - from.z) / STRIDE;
    bool is_open = grade <= MAX_GRADE &&
                   distance_between(to, network->plan.centre) <= network->plan.radius &&
                   survey_is_firm(site, to, STRIDE / 2, 1.5 * network->plan.max_slope) &&
                   !is_crowded(network, to, room) && site_allows(site, &claim, 0);
    return is_open ? grade : INFINITY;
}

// It bends gently, and toward level ground.
static Points trace_lane(const Network *network, Point start, double heading, uint64_t *random) {
    Points lane = {0};
    start.z = survey_ground(network->site, start.x, start.y).height;
    points_add(&lane, start);
    double first_heading = heading;
    for (double bend = 0;;) {
        bend = 0.6 * bend + 14 * (random_fraction(random) - 0.5);
        double least = INFINITY;
        Point next = {0};
        double next_heading = heading;
        for (int turn = -24; turn <= 24; turn += 12) {
            double aim = heading + bend + turn;
            Point to = point_toward(lane.items[lane.count - 1], aim, STRIDE);
            to.z = survey_ground(network->site, to.x, to.y).height;
            double cost = grade_of(network, lane, to) + 0.002 * abs(turn) +
                          (fabs(aim - first_heading) > 75 ? INFINITY : 0);
            if (cost < least) {
                least = cost;
                next = to;
                next_heading = aim;
            }
        }
        if (isinf(least)) {
            return lane;
        }
        heading = next_heading;
        points_add(&lane, next);
    }
}

static void try_lane(Network *network, Point start, double heading, uint64_t *random) {
    Points lane = trace_lane(network, start, heading, random);
    if (lane.count >= SHORTEST_LANE) {
        for (int i = 0; i < lane.count; i++) {
            Point *point = &lane.items[i];
            *point =
                (Point){to_hundredths(point->x), to_hundredths(point->y), to_hundredths(point->z)};
        }
        Road road = {.path = lane,
                     .width = LANE_WIDTH,
                     .shoulder = LANE_SHOULDER,
                     .material = MATERIAL_GRAVEL};
        works_apply(network->site, &op_road, &road);
        survey_ways(network);
    }
    free(lane.items);
}

static bool wants_more(const Network *network) {
    return network->count * FRONTAGE_STEP < network->plan.length;
}

// Where no road passes, three lanes meet.
static void start_lanes(Network *network, Point at, uint64_t *random) {
    static const double bearings[] = {0, 170, 80};
    double heading = 360 * random_fraction(random);
    bool is_open = survey_is_firm(network->site, at, STRIDE / 2, network->plan.max_slope) &&
                   !is_crowded(network, at, LANES_APART);
    for (int i = 0; i < COUNT_OF(bearings) && is_open && wants_more(network); i++) {
        try_lane(network, at, heading + bearings[i], random);
    }
}

static void fork_lanes(Network *network, uint64_t *random) {
    for (int i = 0; i < MAX_TRIES && network->count > 0 && wants_more(network); i++) {
        Frontage fork = network->spots[random_next(random) % (uint64_t)network->count];
        double side = random_next(random) % 2 ? 90 : -90;
        try_lane(network, fork.at, fork.heading + side, random);
    }
}

static int compare_distances(const void *first, const void *second) {
    const Frontage *a = first;
    const Frontage *b = second;
    double order = a->distance != b->distance ? a->distance - b->distance
                   : a->at.x != b->at.x       ? a->at.x - b->at.x
                                              : a->heading - b->heading;
    return (order > 0) - (order < 0);
}

Frontage *lanes_build(Site *site, LanePlan plan, uint64_t *random, int *count) {
    Network network = {.site = site, .plan = plan};
    survey_ways(&network);
    fork_lanes(&network, random);
    // The centre itself may be wet or taken, so this spirals out from it.
    for (int i = 0; i < START_TRIES && wants_more(&network); i++) {
        Point at = point_toward(plan.centre, 137.5 * i, plan.radius * i / START_TRIES);
        int before = network.count;
        start_lanes(&network, at, random);
        if (network.count > before) {
            fork_lanes(&network, random);
        }
    }
    if (network.count > 0) {
        qsort(network.spots, network.count, sizeof *network.spots, compare_distances);
    }
    *count = network.count;
    return network.spots;
}
