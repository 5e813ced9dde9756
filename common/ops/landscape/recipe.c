#include "common/ops/landscape/recipe.h"

#include "common/ops/landscape/erode.h"
#include "common/ops/landscape/garden.h"
#include "common/ops/landscape/presets.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"

#include <math.h>

// However wide the world, a preset's mountains are no higher than Earth's. Metres.
#define HIGHEST_PEAK 8000.0

// A larger world would take too long to make, and is left as it was generated.
#define MAX_ERODED_SAMPLES (INT64_C(2049) * 2049)
// The size of the largest gullies, as a share of the world's longer side.
#define EROSION_SCALE 0.02

// Metres: about 512 to the side of the usual floor.
#define LIFE_SIZE_CELL 0.0036

const Param recipe_params[] = {
    {PARAM(Recipe, size, PARAM_SIZE), .unit = "samples", .min = GRID_MIN_SIDE, .max = GRID_MAX_SIDE,
     .fallback = 1025, .help = "Width and height"},
    {PARAM(Recipe, cell, PARAM_SCALE), .unit = "m", .min = GRID_MIN_CELL, .max = GRID_MAX_CELL,
     .fallback = NAN, .help = "Distance between samples; by default 1, or 0.0036 for a floor"},
    {PARAM(Recipe, flat, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Height of flat ground; with no preset either, 0"},
    {PARAM(Recipe, preset, PARAM_CHOICE), .choices = preset_names, .fallback = -1,
     .help = "A generated landscape, or ground for a floor"},
    {PARAM(Recipe, seed, PARAM_INTEGER), .min = 0, .max = MAX_SEED, .fallback = 1,
     .help = "Which landscape of the preset"},
    {PARAM(Recipe, bounds, PARAM_PAIR), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Lowest and highest ground allowed; by default -20000,20000"},
    {0},
};

static double floor_of(const Recipe *recipe) {
    return isnan(recipe->bounds[0]) ? -DEFAULT_BOUND : recipe->bounds[0];
}

static double ceiling_of(const Recipe *recipe) {
    return isnan(recipe->bounds[1]) ? DEFAULT_BOUND : recipe->bounds[1];
}

static double flat_of(const Recipe *recipe) {
    return isnan(recipe->flat) ? 0 : recipe->flat;
}

static bool is_life_size(const Recipe *recipe) {
    return recipe->preset >= 0 && presets[recipe->preset].is_life_size;
}

static double cell_of(const Recipe *recipe, int axis) {
    double usual = is_life_size(recipe) ? LIFE_SIZE_CELL : 1;
    return isnan(recipe->cell[axis]) ? usual : recipe->cell[axis];
}

static bool plan(const Recipe *recipe, Grid *grid, Error *error) {
    if (!grid_init(grid, recipe->size[0], recipe->size[1], cell_of(recipe, 0), cell_of(recipe, 1),
                   error)) {
        return false;
    }
    if (recipe->preset >= 0 && !isnan(recipe->flat)) {
        return fail(error, ERROR_INVALID, "give either 'flat' or 'preset', not both");
    }
    double floor = floor_of(recipe);
    double ceiling = ceiling_of(recipe);
    double limit = grid_height_limit(grid);
    if (floor >= ceiling || floor < -limit || ceiling > limit) {
        return fail(error, ERROR_INVALID,
                    "'bounds' must be a lower height and then a higher, within %.0f m of zero",
                    limit);
    }
    if (recipe->preset < 0 && (flat_of(recipe) < floor || flat_of(recipe) > ceiling)) {
        return fail(error, ERROR_INVALID, "'flat' (%g m) must lie within the bounds, %g to %g m",
                    flat_of(recipe), floor, ceiling);
    }
    return true;
}

bool recipe_check(const Recipe *recipe, Error *error) {
    Grid grid;
    return plan(recipe, &grid, error);
}

// The preset in metres, squeezed and shifted into the bounds if it must be.
static Generate fit_preset(const Recipe *recipe, const Grid *grid) {
    Generate generate = presets[recipe->preset].shape;
    double side = grid_longer_side(grid);
    double room = ceiling_of(recipe) - floor_of(recipe);
    double scale = fmin(side, HIGHEST_PEAK / generate.max);
    scale = fmin(scale, room / (generate.max - generate.min));
    double shift = clamp(0, floor_of(recipe) - generate.min * scale,
                         ceiling_of(recipe) - generate.max * scale);
    generate.seed = recipe->seed;
    generate.wavelength *= side;
    generate.min = fmax(generate.min * scale + shift, floor_of(recipe));
    generate.max = fmin(generate.max * scale + shift, ceiling_of(recipe));
    generate.water = generate.water * scale + shift;
    return generate;
}

static bool shape_preset(const Recipe *recipe, Terrain **terrain, Progress *progress,
                         Error *error) {
    const Grid *grid = terrain_grid(*terrain);
    Generate generate = fit_preset(recipe, grid);
    Erode erode = {
        .seed = recipe->seed,
        .strength = presets[recipe->preset].erosion,
        .scale = EROSION_SCALE * grid_longer_side(grid),
    };
    Op generation = {.type = &op_generate, .args = &generate};
    if (erode.strength == 0 || rect_area(grid_area(grid)) > MAX_ERODED_SAMPLES) {
        return op_apply(&generation, terrain, progress, error);
    }
    // Beside erosion, generation takes no time to speak of.
    return op_apply(&generation, terrain, NULL, error) &&
           op_apply(&(Op){.type = &op_erode, .args = &erode}, terrain, progress, error);
}

Terrain *recipe_make(const Recipe *recipe, Progress *progress, Error *error) {
    Grid grid;
    if (!plan(recipe, &grid, error)) {
        return NULL;
    }
    Terrain *terrain = terrain_new(&grid);
    terrain_set_setting(terrain, SETTING_FLOOR, grid_sample(&grid, floor_of(recipe)));
    terrain_set_setting(terrain, SETTING_CEILING, grid_sample(&grid, ceiling_of(recipe)));
    if (recipe->preset < 0) {
        terrain_fill(terrain, LAYER_HEIGHT, grid_sample(&grid, flat_of(recipe)));
        return terrain;
    }
    if (presets[recipe->preset].is_sandy) {
        terrain_fill(terrain, material_layer(MATERIAL_SAND),
                     FULL_COVER << material_shift(MATERIAL_SAND));
    }
    if (!shape_preset(recipe, &terrain, progress, error) ||
        (is_life_size(recipe) && !garden_paint(&terrain, error))) {
        terrain_free(terrain);
        return NULL;
    }
    return terrain;
}
