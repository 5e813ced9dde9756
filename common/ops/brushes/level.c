#include "common/ops/parts/brush.h"

typedef struct {
    Brush brush;
    double height;
    double strength;
} Level;

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Level, height, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .required = true, .help = "Height to move toward"},
    {PARAM(Level, strength, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 1,
     .help = "Share of the way that each dab goes"},
    {0},
};

typedef struct {
    double steps;
    double strength;
} Target;

VECTORISED static void level_run(const void *context, const BrushRun *run) {
    Target target = *(const Target *)context;
    for (int i = 0, count = run->count; i < count; i++) {
        int32_t height = run->heights[i];
        double share = run->weights[i] * target.strength;
        run->heights[i] = height_moved(height, share * (target.steps - height));
    }
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Level *level = args;
    Target target = {
        .steps = round_even(level->height * grid_steps_per_metre(terrain_grid(terrain))),
        .strength = level->strength,
    };
    return brush_stroke(&level->brush, terrain, level_run, &target, progress, error);
}

const OpType op_level = {
    .name = "level",
    .version = 1,
    .summary = "Flattens the ground toward a height",
    .params = params,
    .args_size = sizeof(Level),
    .check = brush_check,
    .footprint = brush_footprint,
    .kernel = kernel,
};
