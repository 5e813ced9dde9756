// A forest is sown in passes over jittered lattices: old trees, then young ones in the gaps that
// are left, then undergrowth. How well trees do at a spot decides their number and size there.
#include "common/base/noise.h"
#include "common/layout/mix.h"
#include "common/layout/parts.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"
#include "common/road/line.h"
#include "common/scenery/recipe_text.h"

// Metres.
#define BUILDING_BERTH 12.0
#define STAND_SIZE 90.0 // of a patch in which one species prevails
#define THICKET_SIZE 45.0
#define SHORE_FADE 2.5 // of height

static const Param params[] = {
    AREA_PARAMS,
    {PARAM(Forest, species, PARAM_TEXT), .most = PARAM_TEXT_SIZE - 1,
     .help = "Names with their shares; by default \"oak 3, birch 2, maple\""},
    {SEASON_FIELD(Forest)},
    {PARAM(Forest, density, PARAM_NUMBER), .min = 0.001, .max = 1, .fallback = 0.8,
     .help = "From lone trees to a closed canopy"},
    {PARAM(Forest, spacing, PARAM_NUMBER), .unit = "m", .min = 0.1, .max = 10000, .fallback = NAN,
     .help = "Plants the trees in rows this far apart, as in an orchard or an avenue"},
    {PARAM(Forest, scale, PARAM_NUMBER), .min = FOREST_MIN_SCALE, .max = FOREST_MAX_SCALE,
     .fallback = 1, .help = "Makes all the trees smaller or larger"},
    {PARAM(Forest, clearings, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.1,
     .help = "About what share of it lies open"},
    {PARAM(Forest, clearing_size, PARAM_NUMBER), .unit = "m", .min = 10, .max = AREA_MAX_SIZE,
     .fallback = 120, .help = "How far apart clearings lie"},
    {PARAM(Forest, edge, PARAM_NUMBER), .unit = "m", .min = 0, .max = AREA_MAX_SIZE,
     .fallback = NAN, .help = "Depth of its ragged edge; by default to suit its size"},
    {PARAM(Forest, undergrowth, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.3,
     .help = "How many bushes, rocks and stumps"},
    {PARAM(Forest, max_slope, PARAM_NUMBER), .unit = "degrees", .min = 0, .max = 90, .fallback = 35,
     .help = "Steeper ground stays bare"},
    {PARAM(Forest, min_height, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Lower ground stays bare"},
    {PARAM(Forest, max_height, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "The tree line"},
    {PARAM(Forest, variants, PARAM_INTEGER), .min = 1, .max = GROUP_MAX_VARIANTS, .fallback = 4,
     .help = "Different trees of each species"},
    LAYOUT_SEED_PARAM(Forest),
    {0},
};

static const char *species_of(const Forest *forest) {
    return forest->species[0] ? forest->species : "oak 3, birch 2, maple";
}

static bool check(const void *args, const Site *site, Error *error) {
    const Forest *forest = args;
    Mix mix;
    if (forest->min_height > forest->max_height) {
        return fail(error, ERROR_INVALID, "'min_height' (%g m) must not exceed 'max_height' (%g m)",
                    forest->min_height, forest->max_height);
    }
    return area_check(&forest->area, error) && mix_read(site, species_of(forest), &mix, error);
}

// Each has noise of its own.
typedef enum {
    PATTERN_EDGE,
    PATTERN_CLEARINGS,
    PATTERN_THICKETS,
    PATTERN_STANDS, // and on, for each species
} Pattern;

typedef struct {
    const Forest *forest;
    Site *site;
    Group group;
    Mix mix;
    Kind trees[MIX_MAX_SPECIES];
    Kind bushes, rocks, stumps;
    double radius; // of a typical crown
    double edge, max_slope;
    double age; // of the trees of this pass, as a share of their full size
} Sowing;

// From 0 to 1, about evenly.
static double pattern_at(const Sowing *sowing, int pattern, Point at, double size, int octaves) {
    uint64_t seed = mix64((uint64_t)sowing->forest->seed) + (uint64_t)pattern;
    double noise = noise_fractal(seed, at.x / size, at.y / size, octaves);
    return clamp(0.5 + 0.62 * noise / sqrt(noise * noise + 0.13), 0, 1);
}

static bool is_fit(const Sowing *sowing, Point at) {
    double height = survey_ground(sowing->site, at.x, at.y).height;
    return !(height < sowing->forest->min_height || height > sowing->forest->max_height) &&
           survey_is_firm(sowing->site, at, 0, sowing->max_slope);
}

// Up to 1 in the heart of the forest; 0 or less where no tree grows.
static double vigour_at(const Sowing *sowing, Point at, double depth) {
    const Forest *forest = sowing->forest;
    Ground ground = survey_ground(sowing->site, at.x, at.y);
    double vigour = fmin(1, (ground.height - survey_water(sowing->site)) / SHORE_FADE - 0.5);
    if (isnan(ground.height) || ground.slope > sowing->max_slope || vigour < -0.4) {
        return -1;
    }
    // A limit of height wanders over what the ground rises in some tens of metres.
    double inside = fmin(ground.height - forest->min_height, forest->max_height - ground.height);
    double wander = 60 * ground.slope + 0.01;
    if (inside < 0) {
        return -1;
    }
    if (depth < sowing->edge || inside < 2 * wander) {
        double ragged = pattern_at(sowing, PATTERN_EDGE, at, fmax(2 * sowing->edge, 60), 2);
        vigour = fmin(vigour, 3 * (depth / (sowing->edge + 1e-9) - 0.67 * ragged));
        vigour = fmin(vigour, inside / wander - ragged);
    }
    if (forest->clearings > 0) {
        double closed = pattern_at(sowing, PATTERN_CLEARINGS, at, forest->clearing_size, 3);
        vigour = fmin(vigour, (closed - forest->clearings) * fmax(forest->clearing_size / 20, 8));
    }
    return vigour;
}

// Species gather in stands, which mingle at their borders.
static Kind species_at(const Sowing *sowing, Point at, uint64_t *random) {
    int chosen = 0;
    double total = 0;
    for (int i = 0; i < sowing->mix.count && sowing->mix.count > 1; i++) {
        double liking = 0.3 + pattern_at(sowing, PATTERN_STANDS + i, at, STAND_SIZE, 1);
        double weight = sowing->mix.parts[i].share * liking * liking * liking * liking;
        total += weight;
        chosen = random_fraction(random) * total < weight ? i : chosen;
    }
    return sowing->trees[chosen];
}

static bool plant(Sowing *sowing, Kind kind, Point at, double scale, double berth,
                  uint64_t *random) {
    double turn = round_even(360 * random_fraction(random));
    Member member = member_of(kind, at, turn, scale, random);
    if (is_fit(sowing, (Point){member.x, member.y, 0})) {
        group_try(&sowing->group, member, berth);
    }
    return site_is_sound(sowing->site);
}

static bool sow_tree(void *context, double x, double y, double depth, uint64_t *random) {
    Sowing *sowing = context;
    const Forest *forest = sowing->forest;
    Point at = {x, y, 0};
    double vigour = vigour_at(sowing, at, depth);
    if (vigour <= 0) {
        return true;
    }
    // The thinner the forest, the more its trees keep together.
    double thicket = pattern_at(sowing, PATTERN_THICKETS, at, THICKET_SIZE * forest->scale, 1);
    double chance =
        fmin(0.35 + vigour, 1) * (forest->density + (1 - forest->density) * thicket * thicket);
    if (random_fraction(random) >= chance) {
        return true;
    }
    double scale = forest->scale * sowing->age * (0.7 + 0.3 * vigour) *
                   (0.8 + 0.15 * thicket + 0.25 * random_fraction(random));
    return plant(sowing, species_at(sowing, at, random), at, scale, BUILDING_BERTH, random);
}

// Bushes crowd where the light gets in: along the edges, and round the clearings.
static bool sow_undergrowth(void *context, double x, double y, double depth, uint64_t *random) {
    Sowing *sowing = context;
    Point at = {x, y, 0};
    double luck = random_fraction(random);
    if (luck >= sowing->forest->undergrowth) {
        return true;
    }
    double vigour = vigour_at(sowing, at, depth);
    double chance = vigour < -0.4 ? 0 : vigour < 0.5 ? 1 : 0.3;
    if (luck >= chance * sowing->forest->undergrowth) {
        return true;
    }
    double pick = random_fraction(random);
    Kind kind = pick < 0.8 ? sowing->bushes : pick < 0.92 ? sowing->rocks : sowing->stumps;
    double scale = sowing->forest->scale * (0.7 + 0.8 * random_fraction(random));
    return plant(sowing, kind, at, scale, BUILDING_BERTH / 2, random);
}

static bool plant_in_row(void *context, double x, double y, double depth, uint64_t *random) {
    (void)depth;
    Sowing *sowing = context;
    Point at = {x, y, 0};
    double scale = sowing->forest->scale * (0.9 + 0.2 * random_fraction(random));
    return plant(sowing, species_at(sowing, at, random), at, scale, 0, random);
}

static void plant_line(Sowing *sowing) {
    const Forest *forest = sowing->forest;
    double spacing =
        isnan(forest->spacing) ? 1.5 * sowing->radius / forest->density : forest->spacing;
    double gaps = floor(line_length(&forest->area.line) / spacing + 1e-9);
    if (gaps >= GROUP_MAX_OBJECTS) {
        error_set(&sowing->site->error, ERROR_TOO_LARGE, "the line is too long for one row");
    }
    uint64_t random = (uint64_t)forest->seed;
    for (int i = 0; i <= gaps && site_is_sound(sowing->site); i++) {
        Point at = line_point(forest->area.line, i * spacing);
        plant_in_row(sowing, at.x, at.y, 0, &random);
    }
}

static void sow(Sowing *sowing, SpotVisitor *visit, double pitch, double jitter, int pass) {
    Site *site = sowing->site;
    Lattice lattice = {
        .pitch = pitch,
        .heading = 90,
        .jitter = jitter,
        .shallowest = 0.01, // rounding moves no tree over the outline
        .deepest = INFINITY,
        .enough = sowing->edge + 1,
        .seed = mix64((uint64_t)sowing->forest->seed * 4 + (uint64_t)pass),
    };
    if (site_is_sound(site)) {
        area_scan(&sowing->forest->area, site->grid, lattice, visit, sowing, site->progress,
                  &site->error);
    }
}

static void sow_wild(Sowing *sowing) {
    const Forest *forest = sowing->forest;
    double pitch = 1.3 * sowing->radius / sqrt(sqrt(forest->density));
    sowing->age = 1;
    sow(sowing, sow_tree, pitch / sqrt(sqrt(forest->density)), 1, 0);
    if (forest->density > 0.3) {
        sowing->age = 0.7;
        sow(sowing, sow_tree, pitch / forest->density, 1, 1);
    }
    if (forest->undergrowth > 0) {
        Group *group = &sowing->group;
        sowing->bushes =
            group_add_kind(group, recipe_choosing("bush", NULL, NULL), forest->season, 3);
        sowing->rocks =
            group_add_kind(group, recipe_choosing("rock", NULL, NULL), forest->season, 2);
        sowing->stumps =
            group_add_kind(group, recipe_choosing("stump", NULL, NULL), forest->season, 1);
        sow(sowing, sow_undergrowth, 7 * forest->scale / sqrt(forest->density), 1, 2);
    }
}

static void choose_trees(Sowing *sowing) {
    const Forest *forest = sowing->forest;
    mix_read(sowing->site, species_of(forest), &sowing->mix, &sowing->site->error);
    double total = 0;
    for (int i = 0; i < sowing->mix.count; i++) {
        SceneryRecipe recipe = species_recipe(sowing->site, sowing->mix.parts[i].name);
        sowing->trees[i] =
            group_add_kind(&sowing->group, recipe, forest->season, (int)forest->variants);
        sowing->radius += sowing->mix.parts[i].share * sowing->trees[i].radius;
        total += sowing->mix.parts[i].share;
    }
    sowing->radius *= forest->scale / total;
}

static void lay_out(const void *args, Site *site) {
    const Forest *forest = args;
    double thickness = area_thickness(&forest->area, site->grid);
    Sowing sowing = {
        .forest = forest,
        .site = site,
        .group = {.site = site, .layout = &layout_forest, .args = args},
        .edge = isnan(forest->edge) ? fmin(0.3 * thickness, 60) : forest->edge,
        .max_slope = slope_of_degrees(forest->max_slope),
    };
    choose_trees(&sowing);
    if (forest->area.line.count > 0 && forest->area.width == 0) {
        plant_line(&sowing);
    } else if (isnan(forest->spacing)) {
        sow_wild(&sowing);
    } else {
        sow(&sowing, plant_in_row, forest->spacing, 0, 0);
    }
    group_finish(&sowing.group);
}

const Layout layout_forest = {
    .name = "forest",
    .summary = "A wood, an orchard, or a row of trees",
    .params = params,
    .args_size = sizeof(Forest),
    .check = check,
    .lay_out = lay_out,
};
