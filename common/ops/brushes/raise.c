#include "common/ops/parts/brush.h"

typedef struct {
    Brush brush;
    double amount;
} Raise;

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Raise, amount, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .required = true, .help = "Height that each dab adds; negative lowers"},
    {0},
};

VECTORISED static void raise_run(const void *context, const BrushRun *run) {
    double steps = *(const double *)context;
    for (int i = 0, count = run->count; i < count; i++) {
        run->heights[i] = height_moved(run->heights[i], run->weights[i] * steps);
    }
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Raise *raise = args;
    double steps = raise->amount * grid_steps_per_metre(terrain_grid(terrain));
    return brush_stroke(&raise->brush, terrain, raise_run, &steps, progress, error);
}

const OpType op_raise = {
    .name = "raise",
    .version = 1,
    .summary = "Raises or lowers the ground",
    .params = params,
    .args_size = sizeof(Raise),
    .check = brush_check,
    .footprint = brush_footprint,
    .kernel = kernel,
};
