#include "common/base/memory.h"
#include "common/ops/parts/brush.h"
#include "common/ops/parts/perlin.h"

#include <math.h>

typedef struct {
    Brush brush;
    double amount;
    double wavelength; // NAN: half the outer radius
    int64_t seed;
} Noise;

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Noise, amount, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .required = true, .help = "The most that each dab adds or takes; its opposite cancels it"},
    {PARAM(Noise, wavelength, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL,
     .max = MAX_COORDINATE, .fallback = NAN,
     .help = "Size of the bumps; by default half the outer radius"},
    {PARAM(Noise, seed, PARAM_INTEGER), .min = 0, .max = MAX_SEED, .fallback = 1,
     .help = "Another seed gives other bumps"},
    {0},
};

typedef struct {
    Rect area;
    float *values; // -1 to 1
    double steps;
} Bumps;

VECTORISED static void noise_run(const void *context, const BrushRun *run) {
    Bumps bumps = *(const Bumps *)context;
    const float *values = bumps.values + rect_index(bumps.area, run->x, run->y);
    for (int i = 0, count = run->count; i < count; i++) {
        run->heights[i] = height_moved(run->heights[i], run->weights[i] * values[i] * bumps.steps);
    }
}

static bool noise_dab(const void *args, const Dab *dab, Terrain *terrain, Error *error) {
    const Noise *noise = args;
    Rect area = dab->area;
    Bumps bumps = {
        .area = area,
        .values = memory_resize(NULL, rect_area(area), sizeof(float)),
        .steps = noise->amount * grid_steps_per_metre(dab->grid),
    };
    double wavelength = isnan(noise->wavelength) ? noise->brush.outer / 2 : noise->wavelength;
    PerlinRows *rows =
        perlin_rows_new(dab->grid, (uint64_t)noise->seed, wavelength, area.x0, rect_width(area));
    for (int y = area.y0; y < area.y1; y++) {
        perlin_row(rows, y, bumps.values + rect_index(area, area.x0, y));
    }
    perlin_rows_free(rows);
    bool done = brush_dab(dab, terrain, noise_run, &bumps, error);
    free(bumps.values);
    return done;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return brush_each_dab(args, terrain, noise_dab, args, progress, error);
}

const OpType op_noise = {
    .name = "noise",
    .version = 1,
    .summary = "Adds bumps and dips",
    .params = params,
    .args_size = sizeof(Noise),
    .check = brush_check,
    .footprint = brush_footprint,
    .kernel = kernel,
};
