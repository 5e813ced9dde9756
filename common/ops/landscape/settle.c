#include "common/ops/parts/extent.h"
#include "common/ops/parts/slump.h"

#include <inttypes.h>
#include <math.h>

// Of samples times steps.
#define MAX_WORK (INT64_C(1) << 35)

typedef struct {
    Brush brush;
    double angle;
    int64_t steps;
} Settle;

static const Param params[] = {
    EXTENT_PARAMS,
    {PARAM(Settle, angle, PARAM_NUMBER), .unit = "degrees", .min = 0, .max = 89,
     .fallback = SAND_ANGLE, .help = "Steepest slope that stays"},
    {PARAM(Settle, steps, PARAM_INTEGER), .min = 1, .max = 10000, .fallback = 50,
     .help = "Most steps to take; sand slides one cell in each"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    const Settle *settle = args;
    if (!extent_check(&settle->brush, grid, error)) {
        return false;
    }
    int64_t samples = extent_samples(&settle->brush, grid);
    if (samples * settle->steps > MAX_WORK) {
        return fail(error, ERROR_INVALID, "'steps' must be at most %" PRId64 " for so much ground",
                    MAX_WORK / samples);
    }
    return true;
}

// A dab's pressure scales its steps.
static bool settle_part(const void *args, const Dab *dab, Terrain *terrain, Progress *progress,
                        Error *error) {
    const Settle *settle = args;
    Slump slump = {.angle = settle->angle, .steps = (int)settle->steps};
    Capsule disc;
    if (dab) {
        disc = capsule_of_sphere(dab->centre, settle->brush.outer);
        slump.within = &disc;
        slump.steps = (int)ceil(slump.steps * dab->centre.z);
    }
    return slump_apply(&slump, terrain, progress, error);
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return extent_apply(args, settle_part, terrain, progress, error);
}

const OpType op_settle = {
    .name = "settle",
    .version = 1,
    .summary = "Lets slopes that are too steep slide, like sand",
    .params = params,
    .args_size = sizeof(Settle),
    .check = check,
    .footprint = extent_footprint,
    .kernel = kernel,
};
