#include "common/ops/op.h"

#include <math.h>

typedef struct {
    double level; // NAN: dry
} Water;

static const Param params[] = {
    {PARAM(Water, level, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Height of the water; with none, the world is dry"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    return op_check_height("level", ((const Water *)args)->level, grid, error);
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)args;
    (void)grid;
    return (Footprint){.writes.settings = 1u << SETTING_WATER};
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    double level = ((const Water *)args)->level;
    terrain_set_setting(terrain, SETTING_WATER,
                        isnan(level) ? SAMPLE_VOID : grid_sample(terrain_grid(terrain), level));
    return progress_check(progress, error);
}

const OpType op_water = {
    .name = "water",
    .version = 1,
    .summary = "Sets the water level, or drains the world",
    .params = params,
    .args_size = sizeof(Water),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
