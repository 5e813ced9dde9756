// A whole landscape: mountains if the ground has none, linked villages on the best land with fields
// round them, broadleaves on the low ground that is left, and conifers up to the tree line. Each
// part is a group of its own.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/layout/farmland.h"
#include "common/layout/highway.h"
#include "common/layout/parts.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"

// Metres.
#define VILLAGES_APART 600.0
#define LEAST_RELIEF 60.0 // of ground that has a tree line

#define BEACH 0.025 // a share of the relief

enum {
    SURVEY_SIDE = 48, // spots that are looked at, across and down
    MAX_VILLAGES = 20,
};

typedef struct {
    Area area;
    double mountains;
    int64_t villages, fields;
    double woodland;
    int season;
    int64_t seed;
} Countryside;

static const Param params[] = {
    AREA_PARAMS,
    {PARAM(Countryside, mountains, PARAM_NUMBER), .unit = "m", .min = 0, .max = 20000,
     .fallback = NAN,
     .help = "Height of a range in the north; by default only flat ground gets one"},
    {PARAM(Countryside, villages, PARAM_INTEGER), .min = 0, .max = MAX_VILLAGES, .fallback = 2,
     .help = "How many, if there is room"},
    {PARAM(Countryside, fields, PARAM_INTEGER), .min = 0, .max = 60, .fallback = 16,
     .help = "Round each village"},
    {PARAM(Countryside, woodland, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.4,
     .help = "About what share of the land is wooded"},
    {SEASON_FIELD(Countryside)},
    LAYOUT_SEED_PARAM(Countryside),
    {0},
};

static bool check(const void *args, const Site *site, Error *error) {
    (void)site;
    return area_check(args, error);
}

typedef struct {
    const Countryside *land;
    Site *site;
    Box box;
    uint64_t random;
    double lowest, relief; // of the dry ground
    Point villages[MAX_VILLAGES];
    int village_count;
} County;

static int64_t next_seed(County *county) {
    return (int64_t)(random_next(&county->random) % 1000000);
}

static Point point_in(Box box, double east, double south) {
    return (Point){box.x0 + (box.x1 - box.x0) * east, box.y0 + (box.y1 - box.y0) * south, 0};
}

static Point survey_spot(const County *county, int index) {
    int row = index / SURVEY_SIDE;
    return point_in(county->box, (index % SURVEY_SIDE + 0.5) / SURVEY_SIDE,
                    (row + 0.5) / SURVEY_SIDE);
}

static void measure_relief(County *county) {
    double highest = -INFINITY;
    county->lowest = INFINITY;
    for (int i = 0; i < SURVEY_SIDE * SURVEY_SIDE; i++) {
        Point at = survey_spot(county, i);
        if (area_depth(&county->land->area, at.x, at.y) >= 0 &&
            survey_is_firm(county->site, at, 0, INFINITY)) {
            double height = survey_ground(county->site, at.x, at.y).height;
            county->lowest = fmin(county->lowest, height);
            highest = fmax(highest, height);
        }
    }
    county->relief = fmax(highest - county->lowest, 0);
}

static void raise_mountains(County *county) {
    Box box = county->box;
    double side = fmin(box.x1 - box.x0, box.y1 - box.y0);
    double height = county->land->mountains;
    if (isnan(height)) {
        height = county->relief < 0.02 * side ? fmin(0.13 * side, 2500) : 0;
    }
    if (height > 0 && side >= 1) {
        Point crest[] = {point_in(box, 0.16, 0.3), point_in(box, 0.45, 0.2),
                         point_in(box, 0.84, 0.25)};
        MountainRange range = {
            {crest, COUNT_OF(crest)}, height, 0.48 * side, 0.7, next_seed(county)};
        Error error;
        if (!layout_range.check(&range, county->site, &error)) {
            site_fail(county->site, &error);
            return;
        }
        layout_range.lay_out(&range, county->site);
        measure_relief(county);
    }
}

// The height up to which the ground looks like sand.
static double beach_of(const County *county) {
    return survey_water(county->site) + BEACH * county->relief;
}

// Level, low and free land all round scores best; 0 is of no use.
static double score_of(County *county, Point at) {
    Site *site = county->site;
    Claim heart = claim_of_disc(STATURE_JUNCTION, at, 25);
    for (int i = 0; i < county->village_count; i++) {
        if (distance_between(at, county->villages[i]) < VILLAGES_APART) {
            return 0;
        }
    }
    if (area_depth(&county->land->area, at.x, at.y) < 80 || !survey_is_firm(site, at, 20, 0.18) ||
        !site_allows(site, &heart, 100)) {
        return 0;
    }
    double score = 0;
    for (int i = 1; i <= 48; i++) {
        Point near = point_toward(at, 137.5 * i, 4.5 * i);
        if (survey_is_firm(site, near, 0, 0.25)) {
            Ground ground = survey_ground(site, near.x, near.y);
            score += (1 - 3 * ground.slope) * (ground.height < beach_of(county) ? 0.1 : 1);
        }
    }
    double altitude =
        (survey_ground(site, at.x, at.y).height - county->lowest) / (county->relief + 1);
    return score * (1 - 0.7 * altitude) * (0.9 + 0.1 * random_fraction(&county->random));
}

static bool choose_village(County *county) {
    Point best = {0};
    double best_score = 0;
    for (int i = 0; i < SURVEY_SIDE * SURVEY_SIDE; i++) {
        Point at = survey_spot(county, i);
        double score = score_of(county, at);
        if (score > best_score) {
            best_score = score;
            best = (Point){round_even(at.x), round_even(at.y), 0};
        }
    }
    if (best_score > 0) {
        county->villages[county->village_count++] = best;
    }
    return best_score > 0;
}

// Each to the nearest of those that were chosen before it.
static void link_villages(County *county) {
    const Point *villages = county->villages;
    for (int i = 1; i < county->village_count; i++) {
        Point nearest = villages[0];
        for (int j = 1; j < i; j++) {
            if (distance_between(villages[j], villages[i]) <
                distance_between(nearest, villages[i])) {
                nearest = villages[j];
            }
        }
        highway_build(county->site, &county->land->area, villages[i], nearest);
    }
}

static void settle(County *county, Point at, int64_t houses) {
    const Countryside *land = county->land;
    Village village;
    params_reset(layout_village.params, &village);
    village.at[0] = at.x;
    village.at[1] = at.y;
    village.houses = houses;
    village.season = land->season;
    village.seed = next_seed(county);
    layout_village.lay_out(&village, county->site);
    farmland_lay_out(county->site, (Farmland){&land->area, at, (int)land->fields, land->season,
                                              (uint64_t)next_seed(county)});
    site_keep_open(county->site, at, village_radius(&village));
}

// Between two altitudes, which are shares of the relief; NAN for no limit.
static Forest belt_of(County *county, const char *species, double from, double to) {
    Forest forest;
    params_reset(layout_forest.params, &forest);
    forest.area = county->land->area;
    text_copy(forest.species, sizeof forest.species, species);
    forest.season = county->land->season;
    forest.clearings = 1 - county->land->woodland;
    forest.clearing_size =
        round_even(clamp(0.6 * area_thickness(&forest.area, county->site->grid), 100, 500));
    forest.min_height = round_even(fmax(county->lowest + from * county->relief,
                                        beach_of(county) - BEACH / 2 * county->relief));
    forest.min_height = isinf(forest.min_height) ? NAN : forest.min_height;
    forest.max_height = round_even(county->lowest + to * county->relief);
    forest.density = 0.9;
    forest.undergrowth = 0.15;
    forest.seed = next_seed(county);
    return forest;
}

static void plant_woods(County *county) {
    bool has_tree_line = county->relief >= LEAST_RELIEF;
    Forest low = belt_of(county, "oak 3, birch 2, maple", NAN, has_tree_line ? 0.2 : NAN);
    layout_forest.lay_out(&low, county->site);
    if (has_tree_line) {
        Forest high = belt_of(county, "spruce 3, pine", 0.08, 0.5);
        high.clearings = to_hundredths(high.clearings * 0.75);
        high.max_slope = 40;
        layout_forest.lay_out(&high, county->site);
    }
    Forest lone = belt_of(county, "oak 2, birch, poplar", NAN, has_tree_line ? 0.3 : NAN);
    lone.density = 0.03;
    lone.clearings = 0.2;
    layout_forest.lay_out(&lone, county->site);
}

static void lay_out(const void *args, Site *site) {
    const Countryside *land = args;
    County county = {
        .land = land,
        .site = site,
        .box = area_box(&land->area, site->grid),
        .random = mix64((uint64_t)land->seed),
    };
    measure_relief(&county);
    if (isinf(county.lowest)) {
        return;
    }
    raise_mountains(&county);
    for (bool has_room = true; has_room && county.village_count < land->villages;) {
        has_room = choose_village(&county);
    }
    link_villages(&county);
    for (int i = 0; i < county.village_count; i++) {
        settle(&county, county.villages[i], i == 0 ? 44 : 14 + next_seed(&county) % 16);
    }
    if (land->woodland > 0) {
        plant_woods(&county);
    }
}

const Layout layout_landscape = {
    .name = "landscape",
    .summary = "Mountains, villages, fields and forests, each where it belongs",
    .params = params,
    .args_size = sizeof(Countryside),
    .check = check,
    .lay_out = lay_out,
};
