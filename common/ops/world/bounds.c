#include "common/ops/op.h"

typedef struct {
    double min, max;
} Bounds;

static const Param params[] = {
    {PARAM(Bounds, min, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .required = true, .help = "Lowest ground allowed"},
    {PARAM(Bounds, max, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .required = true, .help = "Highest ground allowed"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    const Bounds *bounds = args;
    if (bounds->min >= bounds->max) {
        return fail(error, ERROR_INVALID, "'min' (%g m) must be below 'max' (%g m)", bounds->min,
                    bounds->max);
    }
    return op_check_height("min", bounds->min, grid, error) &&
           op_check_height("max", bounds->max, grid, error);
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)args;
    return (Footprint){
        .reads = region_of_samples(LAYER_HEIGHT, grid_area(grid)),
        .writes.settings = 1u << SETTING_FLOOR | 1u << SETTING_CEILING,
    };
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Bounds *bounds = args;
    const Grid *grid = terrain_grid(terrain);
    int32_t floor = grid_sample(grid, bounds->min);
    int32_t ceiling = grid_sample(grid, bounds->max);
    HeightStats ground = terrain_height_stats(terrain);
    if (ground.min < grid_metres(grid, floor) || ground.max > grid_metres(grid, ceiling)) {
        return fail(error, ERROR_OUT_OF_BOUNDS,
                    "the ground already reaches from %.10g to %.10g m, outside bounds of %.10g to "
                    "%.10g m",
                    ground.min, ground.max, bounds->min, bounds->max);
    }
    terrain_set_setting(terrain, SETTING_FLOOR, floor);
    terrain_set_setting(terrain, SETTING_CEILING, ceiling);
    return progress_check(progress, error);
}

const OpType op_bounds = {
    .name = "bounds",
    .version = 1,
    .summary = "Sets the lowest and highest ground that edits may make",
    .params = params,
    .args_size = sizeof(Bounds),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
