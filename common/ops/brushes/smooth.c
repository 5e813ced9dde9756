#include "common/ops/brushes/local_mean.h"

#include <stdlib.h>

typedef struct {
    Brush brush;
    double strength;
} Smooth;

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Smooth, strength, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 1,
     .help = "Share of the way to the local mean that each dab goes"},
    {0},
};

typedef struct {
    Rect area;
    int32_t *means;
    double strength;
} Target;

VECTORISED static void smooth_run(const void *context, const BrushRun *run) {
    Target target = *(const Target *)context;
    const int32_t *means = target.means + rect_index(target.area, run->x, run->y);
    for (int i = 0, count = run->count; i < count; i++) {
        int32_t height = run->heights[i];
        double share = run->weights[i] * target.strength;
        run->heights[i] = height_moved(height, share * ((double)means[i] - height));
    }
}

static bool smooth_dab(const void *args, const Dab *dab, Terrain *terrain, Error *error) {
    const Smooth *smooth = args;
    Target target = {
        .area = dab->area,
        .means = brush_local_means(dab, terrain, error),
        .strength = smooth->strength,
    };
    bool done = target.means && brush_dab(dab, terrain, smooth_run, &target, error);
    free(target.means);
    return done;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return brush_each_dab(args, terrain, smooth_dab, args, progress, error);
}

const OpType op_smooth = {
    .name = "smooth",
    .version = 1,
    .summary = "Evens out bumps",
    .params = params,
    .args_size = sizeof(Smooth),
    .check = brush_check,
    .footprint = brush_mean_footprint,
    .kernel = kernel,
};
