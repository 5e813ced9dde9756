// A village grows outward along its lanes: the landmark and the tall houses first, then cottages,
// then barns. Once the plots are levelled, the gardens are planted.
#include "common/base/memory.h"
#include "common/layout/lanes.h"
#include "common/layout/parts.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"
#include "common/layout/works.h"

// Metres.
#define LANE_PER_HOUSE 15.0
#define CHURCHYARD 7.0

// The last stands for no landmark.
static const char *const landmark_names[] = {"church", "tower", "none", NULL};

static const Param params[] = {
    {PARAM(Village, at, PARAM_PAIR), PLACE_LIMITS, .required = true, .help = "Its centre"},
    {PARAM(Village, radius, PARAM_NUMBER), .unit = "m", .min = 30, .max = 1000, .fallback = NAN,
     .help = "How far it may spread; by default as its houses need"},
    {PARAM(Village, houses, PARAM_INTEGER), .min = 1, .max = 500, .fallback = 30,
     .help = "How many, if there is room"},
    {PARAM(Village, landmark, PARAM_CHOICE), .choices = landmark_names,
     .help = "What stands at its heart"},
    {SEASON_FIELD(Village)},
    {PARAM(Village, gardens, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.7,
     .help = "How many trees, bushes and vegetable beds"},
    {PARAM(Village, max_slope, PARAM_NUMBER), .unit = "degrees", .min = 0, .max = 45,
     .fallback = 15, .help = "Nothing is built on steeper ground"},
    LAYOUT_SEED_PARAM(Village),
    {0},
};

double village_radius(const Village *village) {
    return isnan(village->radius) ? 40 + 15 * sqrt((double)village->houses) : village->radius;
}

typedef struct {
    const Village *village;
    Site *site;
    Group group;
    uint64_t random;
    Kind houses, cottages, barns;
    Kind fruit_trees[2], shade_trees[2], bushes, beds;
} Parish;

static double between(Parish *parish, double low, double high) {
    return low + (high - low) * random_fraction(&parish->random);
}

// With its door to the road, `setback` from the verge and `berth` from other buildings.
static bool try_building(Parish *parish, Kind kind, const Frontage *spot, double side,
                         double setback, double berth) {
    double away = spot->heading + side;
    Member member = member_of(kind, spot->at, away + between(parish, -3, 3), 1, &parish->random);
    const SceneryExtent *extent = &parish->group.variants[member.variant].extent;
    Point at = point_toward(spot->at, away, spot->width / 2 + setback + extent->half_depth);
    at = (Point){member.x = to_hundredths(at.x), member.y = to_hundredths(at.y), 0};
    double max_slope = slope_of_degrees(parish->village->max_slope);
    return survey_is_firm(parish->site, at, 0, max_slope) &&
           survey_is_firm(parish->site, at, extent->radius, 2 * max_slope) &&
           group_try(&parish->group, member, berth);
}

static void build_landmark(Parish *parish, const Frontage *spots, int count) {
    int landmark = parish->village->landmark;
    if (!landmark_names[landmark + 1]) {
        return;
    }
    SceneryRecipe recipe = recipe_choosing("building", "kind", landmark_names[landmark]);
    Kind kind = group_add_kind(&parish->group, recipe, 0, 1);
    for (int i = 0; i < 2 * count && parish->group.count == 0; i++) {
        try_building(parish, kind, &spots[i / 2], i % 2 ? 90 : -90, CHURCHYARD, CHURCHYARD);
    }
}

static void build_houses(Parish *parish, const Frontage *spots, int count) {
    Group *group = &parish->group;
    parish->houses = group_add_kind(group, recipe_choosing("building", "kind", "house"), 0, 4);
    parish->cottages = group_add_kind(group, recipe_choosing("building", "kind", "cottage"), 0, 5);
    parish->barns = group_add_kind(group, recipe_choosing("building", "kind", "barn"), 0, 2);
    int first = group->count;
    int wanted = (int)parish->village->houses;
    // The kind is settled for each plot before room is sought, or the small would always win.
    Kind kind = parish->houses;
    for (int i = 0; i < 2 * count && group->count - first < wanted; i++) {
        double outward = (double)(group->count - first) / wanted;
        double setback = between(parish, 2, 3.5 + 4 * outward);
        double berth = between(parish, 3, 5) + 9 * outward;
        if (try_building(parish, kind, &spots[i / 2], i % 2 ? 90 : -90, setback, berth)) {
            double pick = outward + between(parish, -0.45, 0.45);
            kind = pick < 0.3 ? parish->houses : pick < 0.9 ? parish->cottages : parish->barns;
        }
    }
}

// `back` and `aside` are from the building's centre, seen from its door.
static void plant_by(Parish *parish, Member building, Kind kind, double back, double aside,
                     double scale) {
    Point at = point_toward((Point){building.x, building.y, 0}, building.turn, back);
    at = point_toward(at, building.turn + 90, aside);
    bool is_bed = kind.first == parish->beds.first;
    double turn = is_bed ? building.turn : round_even(between(parish, 0, 360));
    Member member = member_of(kind, at, turn, scale, &parish->random);
    if (survey_is_firm(parish->site, (Point){member.x, member.y, 0}, is_bed ? 3 : 0,
                       slope_of_degrees(is_bed ? 12 : 30))) {
        group_try(&parish->group, member, 0);
    }
}

static bool is_lucky(Parish *parish, double chance) {
    return between(parish, 0, 1) < chance * parish->village->gardens;
}

static void plant_garden(Parish *parish, Member building) {
    SceneryExtent extent = parish->group.variants[building.variant].extent;
    for (int i = 0, beds = is_lucky(parish, 0.6) ? 2 : 0; i < beds; i++) {
        plant_by(parish, building, parish->beds, extent.half_depth + 5, 4 * i - 2, 1);
    }
    for (int i = 0; i < 5; i++) {
        const Kind *kinds = i < 3 ? parish->fruit_trees : parish->shade_trees;
        double back = extent.half_depth + between(parish, 4, i < 3 ? 16 : 26);
        double aside = between(parish, -14, 14);
        double scale = between(parish, 0.7, 1);
        if (is_lucky(parish, i < 3 ? 0.8 : 0.5)) {
            plant_by(parish, building, kinds[i % 2], back, aside, scale);
        }
    }
    // A hedge down one side of the plot, and a bush by the other front corner.
    double side = extent.half_width + 2;
    for (int i = 0, length = is_lucky(parish, 0.7) ? 9 : 0; i < length; i++) {
        plant_by(parish, building, parish->bushes, 1.7 * i - extent.half_depth, side,
                 between(parish, 0.8, 1));
    }
    if (is_lucky(parish, 1)) {
        plant_by(parish, building, parish->bushes, -extent.half_depth, -side,
                 between(parish, 0.7, 1.2));
    }
}

static void plant_gardens(Parish *parish) {
    static const char *const fruit[] = {"apple", "cherry"};
    static const char *const shade[] = {"oak", "birch"};
    Group *group = &parish->group;
    int season = parish->village->season;
    for (int i = 0; i < 2; i++) {
        parish->fruit_trees[i] =
            group_add_kind(group, recipe_choosing("tree", "species", fruit[i]), season, 2);
        parish->shade_trees[i] =
            group_add_kind(group, recipe_choosing("tree", "species", shade[i]), season, 4);
    }
    parish->bushes = group_add_kind(group, recipe_choosing("bush", NULL, NULL), season, 3);
    parish->beds = group_add_kind(group, recipe_choosing("crop", "kind", "cabbage"), season, 1);
    for (int i = 0, buildings = group->count; i < buildings; i++) {
        plant_garden(parish, group->members[i]);
    }
}

static void level_plots(Parish *parish) {
    for (int i = 0; i < parish->group.count; i++) {
        const Member *building = &parish->group.members[i];
        const SceneryExtent *extent = &parish->group.variants[building->variant].extent;
        Point at = {building->x, building->y, 0};
        // Level ground is left alone, so that laying a village out again adds little to the log.
        if (!survey_is_firm(parish->site, at, extent->radius / 2, 0.01)) {
            works_level(parish->site, at, fmax(extent->half_width, extent->half_depth));
        }
    }
}

static void lay_out(const void *args, Site *site) {
    const Village *village = args;
    Parish parish = {
        .village = village,
        .site = site,
        .group = {.site = site,
                  .layout = &layout_village,
                  .args = args,
                  .former = looks_recall(site)},
        .random = mix64((uint64_t)village->seed),
    };
    LanePlan plan = {
        .centre = {village->at[0], village->at[1], 0},
        .radius = village_radius(village),
        .length = 40 + LANE_PER_HOUSE * (double)village->houses,
        .max_slope = slope_of_degrees(village->max_slope),
    };
    int count;
    Frontage *spots = lanes_build(site, plan, &parish.random, &count);
    build_landmark(&parish, spots, count);
    build_houses(&parish, spots, count);
    free(spots);
    level_plots(&parish);
    plant_gardens(&parish);
    group_finish(&parish.group);
}

const Layout layout_village = {
    .name = "village",
    .summary = "Lanes, houses that face them, a landmark and gardens",
    .params = params,
    .args_size = sizeof(Village),
    .lay_out = lay_out,
};
