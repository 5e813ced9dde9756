#include "common/ops/brushes/local_mean.h"
#include "common/ops/parts/slope.h"

#include <math.h>
#include <stdlib.h>

// Moving away from the mean doubles a bump at every dab. So the effect fades out as the ground
// nears this slope (63 degrees), and as it nears this distance from its mean, in outer radii.
#define STEEPEST 2.0
#define FARTHEST 0.125

typedef struct {
    Brush brush;
    double strength;
} Sharpen;

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Sharpen, strength, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 1,
     .help = "Share of its distance from the local mean that each dab adds"},
    {0},
};

typedef struct {
    Rect area;
    int32_t *means;
    float *slopes;
    double strength;
    double per_farthest; // per step
} Source;

// From 1 at 0, to 0 at +-1 and beyond.
static inline double headroom(double used) {
    return clamp(1 - used * used, 0, 1);
}

VECTORISED static void sharpen_run(const void *context, const BrushRun *run) {
    Source source = *(const Source *)context;
    const int32_t *means = source.means + rect_index(source.area, run->x, run->y);
    const float *slopes = source.slopes + rect_index(source.area, run->x, run->y);
    for (int i = 0, count = run->count; i < count; i++) {
        double bump = (double)run->heights[i] - means[i];
        double room = headroom(slopes[i] / STEEPEST) * headroom(bump * source.per_farthest);
        double share = run->weights[i] * source.strength * room;
        run->heights[i] = height_moved(run->heights[i], share * bump);
    }
}

static bool sharpen_dab(const void *args, const Dab *dab, Terrain *terrain, Error *error) {
    const Sharpen *sharpen = args;
    Source source = {
        .area = dab->area,
        .means = brush_local_means(dab, terrain, error),
        .strength = sharpen->strength,
        .per_farthest = grid_metres(dab->grid, 1) / (FARTHEST * dab->brush->outer),
    };
    source.slopes = source.means ? slopes_read(terrain, dab->area, error) : NULL;
    bool done = source.slopes && brush_dab(dab, terrain, sharpen_run, &source, error);
    free(source.means);
    free(source.slopes);
    return done;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return brush_each_dab(args, terrain, sharpen_dab, args, progress, error);
}

const OpType op_sharpen = {
    .name = "sharpen",
    .version = 1,
    .summary = "Brings out ridges and hollows",
    .params = params,
    .args_size = sizeof(Sharpen),
    .check = brush_check,
    .footprint = brush_mean_footprint,
    .kernel = kernel,
};
