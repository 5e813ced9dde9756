// A whole landscape: mountains if the ground has none, villages on the best land with fields round
// them, broadleaves on the low ground that is left, and conifers up to the tree line. Each part is
// a group of its own.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/scenery/layout/parts.h"
#include "common/scenery/layout/plane.h"
#include "common/scenery/layout/survey.h"

// Metres.
#define VILLAGES_APART 600.0
#define PARCEL_WIDTH 64.0
#define PARCEL_LENGTH 92.0
#define LEAST_RELIEF 60.0 // of ground that has a tree line

enum {
    SURVEY_SIDE = 48, // spots that are looked at, across and down
    MAX_VILLAGES = 20,
    FARM_REACH = 5, // parcels, to each side of a village's centre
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
    {PARAM(Countryside, fields, PARAM_INTEGER), .min = 0, .max = 60, .fallback = 12,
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
            score += 1 - 3 * survey_ground(site, near.x, near.y).slope;
        }
    }
    double altitude =
        (survey_ground(site, at.x, at.y).height - county->lowest) / (county->relief + 1);
    return score * (1 - 0.7 * altitude) * (0.9 + 0.1 * random_fraction(&county->random));
}

// One of a patchwork, counted from the village's centre. Its rows of parcels are staggered.
static bool try_field(County *county, Point centre, double heading, int column, int row) {
    static const FieldCrop crops[] = {FIELD_WHEAT,   FIELD_PASTURE,   FIELD_MAIZE,    FIELD_WHEAT,
                                      FIELD_PASTURE, FIELD_SUNFLOWER, FIELD_LAVENDER, FIELD_VINE};
    Point middle = point_toward(centre, heading, (column + 0.37 * (row % 2)) * PARCEL_LENGTH);
    middle = point_toward(middle, heading + 90, row * PARCEL_WIDTH);
    Point corners[4];
    Claim heart = claim_of_disc(STATURE_CROP, middle, 0.4 * PARCEL_WIDTH);
    int faults = !site_allows(county->site, &heart, 12) ? 2 : 0;
    faults += !survey_is_firm(county->site, middle, 15, 0.2) ? 2 : 0;
    for (int i = 0; i < 4; i++) {
        Point at = point_toward(middle, heading, (i == 1 || i == 2 ? 0.5 : -0.5) * PARCEL_LENGTH);
        at = point_toward(at, heading + 90, (i < 2 ? -0.5 : 0.5) * PARCEL_WIDTH);
        corners[i] = (Point){to_hundredths(at.x), to_hundredths(at.y), 0};
        faults += !survey_is_firm(county->site, at, 0, 0.25);
        faults += area_depth(&county->land->area, at.x, at.y) < 0 ? 2 : 0;
    }
    if (faults > 1) {
        return false;
    }
    Field field;
    params_reset(layout_field.params, &field);
    field.area.polygon = (Points){corners, 4};
    field.crop = crops[random_next(&county->random) % COUNT_OF(crops)];
    field.season = county->land->season;
    field.max_slope = 15;
    field.seed = next_seed(county);
    layout_field.lay_out(&field, county->site);
    return true;
}

static void farm_round(County *county, Point centre) {
    double heading = round_even(180 * random_fraction(&county->random));
    int count = 0;
    // In rings, the nearest first.
    for (int ring = 1; ring <= 2 * FARM_REACH * FARM_REACH; ring++) {
        for (int row = -FARM_REACH; row <= FARM_REACH; row++) {
            for (int column = -FARM_REACH; column <= FARM_REACH; column++) {
                if (row * row + 2 * column * column == ring && count < county->land->fields) {
                    count += try_field(county, centre, heading, column, row);
                }
            }
        }
    }
}

static bool found_village(County *county) {
    Point best = {0};
    double best_score = 0;
    for (int i = 0; i < SURVEY_SIDE * SURVEY_SIDE; i++) {
        double score = score_of(county, survey_spot(county, i));
        if (score > best_score) {
            best_score = score;
            best = survey_spot(county, i);
        }
    }
    if (best_score == 0) {
        return false;
    }
    Village village;
    params_reset(layout_village.params, &village);
    village.at[0] = round_even(best.x);
    village.at[1] = round_even(best.y);
    village.houses = county->village_count == 0 ? 44 : 14 + next_seed(county) % 16;
    village.season = county->land->season;
    village.seed = next_seed(county);
    layout_village.lay_out(&village, county->site);
    county->villages[county->village_count++] = best;
    farm_round(county, best);
    return true;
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
    forest.min_height = round_even(county->lowest + from * county->relief);
    forest.max_height = round_even(county->lowest + to * county->relief);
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
        high.density = 0.65;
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
    while (county.village_count < land->villages && found_village(&county)) {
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
