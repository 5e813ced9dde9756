// A field: a hedge with gaps and a few trees, and inside it patches of a crop on bare soil.
#include "common/base/memory.h"
#include "common/base/noise.h"
#include "common/layout/parts.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"
#include "common/layout/works.h"

// Metres.
#define PATCH 4.0       // the side of the crop model's square
#define HEDGE_DEPTH 1.2 // from the outline to the middle of the hedge
#define HEDGE_STEP 0.7
#define TREES_APART 70.0 // on average
#define HEADLAND 2.5     // from the outline to the crop

// By FieldCrop.
static const char *const crop_names[] = {"wheat", "maize",    "sunflower", "cabbage",
                                         "vine",  "lavender", "pasture",   NULL};

static const Param params[] = {
    AREA_PARAMS,
    {PARAM(Field, crop, PARAM_CHOICE), .choices = crop_names, .fallback = FIELD_WHEAT,
     .help = "What grows there; a pasture has only its hedge"},
    {SEASON_FIELD(Field)},
    {PARAM(Field, heading, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .fallback = NAN, .help = "Of the rows; by default along its first side"},
    {PARAM(Field, hedge, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.85,
     .help = "About what share of its outline is hedged"},
    {PARAM(Field, max_slope, PARAM_NUMBER), .unit = "degrees", .min = 0, .max = 90, .fallback = 12,
     .help = "Steeper ground is not sown"},
    LAYOUT_SEED_PARAM(Field),
    {0},
};

static bool check(const void *args, const Site *site, Error *error) {
    (void)site;
    const Area *area = args;
    if (area->line.count > 0 && area->width == 0) {
        return fail(error, ERROR_INVALID, "a field along a 'line' needs a 'width'");
    }
    return area_check(area, error);
}

typedef struct {
    const Field *field;
    Site *site;
    Group group;
    Kind crop, bushes, trees;
    double heading;
    Points sown;
} Farm;

static double heading_of(const Field *field) {
    Points sides = field->area.line.count > 0 ? field->area.line : field->area.polygon;
    if (!isnan(field->heading)) {
        return round_even(field->heading * 10) / 10;
    }
    return sides.count > 1 ? heading_between(sides.items[0], sides.items[1]) : 90;
}

static bool plant_in_hedge(Farm *farm, Kind kind, Point at, double scale, uint64_t *random) {
    double gap = 0.5 + noise_at((uint64_t)farm->field->seed, at.x / 25, at.y / 25);
    double turn = round_even(360 * random_fraction(random));
    Member member = member_of(kind, at, turn, scale * (1 + 0.4 * random_fraction(random)), random);
    if (fmin(gap, 1) <= farm->field->hedge &&
        survey_is_firm(farm->site, (Point){member.x, member.y, 0}, 0, slope_of_degrees(30))) {
        group_try(&farm->group, member, 2);
    }
    return site_is_sound(farm->site);
}

static bool plant_tree(void *context, double x, double y, double depth, uint64_t *random) {
    (void)depth;
    Farm *farm = context;
    return random_fraction(random) > HEDGE_STEP / TREES_APART ||
           plant_in_hedge(farm, farm->trees, (Point){x, y, 0}, 0.6, random);
}

static bool plant_bush(void *context, double x, double y, double depth, uint64_t *random) {
    (void)depth;
    Farm *farm = context;
    return plant_in_hedge(farm, farm->bushes, (Point){x, y, 0}, 1.15, random);
}

static bool sow_patch(void *context, double x, double y, double depth, uint64_t *random) {
    (void)depth;
    Farm *farm = context;
    // A patch's rows run east until it is turned. Half are turned end for end, to hide repeats.
    double turn = farm->heading - 90 + 180 * (double)(random_next(random) % 2);
    Member member = member_of(farm->crop, (Point){x, y, 0}, turn, 1, random);
    Point at = {member.x, member.y, 0};
    if (survey_is_firm(farm->site, at, 0, slope_of_degrees(farm->field->max_slope)) &&
        survey_is_firm(farm->site, at, 0.75 * PATCH, INFINITY) &&
        group_try(&farm->group, member, 4)) {
        points_add(&farm->sown, at);
    }
    return site_is_sound(farm->site);
}

static void scan(Farm *farm, SpotVisitor *visit, double pitch, double shallowest, double deepest) {
    Site *site = farm->site;
    Lattice lattice = {
        .pitch = pitch,
        .heading = farm->heading,
        .shallowest = shallowest,
        .deepest = deepest,
        .enough = shallowest,
        .seed = mix64((uint64_t)farm->field->seed),
    };
    if (site_is_sound(site)) {
        area_scan(&farm->field->area, site->grid, lattice, visit, farm, site->progress,
                  &site->error);
    }
}

static void lay_out(const void *args, Site *site) {
    const Field *field = args;
    Farm farm = {
        .field = field,
        .site = site,
        .group = {.site = site,
                  .layout = &layout_field,
                  .args = args,
                  .former = looks_recall(site)},
        .heading = heading_of(field),
    };
    Group *group = &farm.group;
    if (field->hedge > 0) {
        farm.bushes = group_add_kind(group, recipe_choosing("bush", NULL, NULL), field->season, 3);
        farm.trees =
            group_add_kind(group, recipe_choosing("tree", "species", "oak"), field->season, 4);
        double outside = HEDGE_DEPTH - HEDGE_STEP / 2;
        scan(&farm, plant_tree, HEDGE_STEP, outside, outside + HEDGE_STEP);
        scan(&farm, plant_bush, HEDGE_STEP, outside, outside + HEDGE_STEP);
    }
    if (field->crop != FIELD_PASTURE) {
        SceneryRecipe crop = recipe_choosing("crop", "kind", crop_names[field->crop]);
        farm.crop = group_add_kind(group, crop, field->season, 2);
        scan(&farm, sow_patch, PATCH, HEADLAND + PATCH / 2, INFINITY);
        works_paint(site, farm.sown, 0.7 * PATCH, MATERIAL_DIRT, 1);
    }
    free(farm.sown.items);
    group_finish(group);
}

const Layout layout_field = {
    .name = "field",
    .summary = "A crop in rows, with a hedge round it",
    .params = params,
    .args_size = sizeof(Field),
    .check = check,
    .lay_out = lay_out,
};
