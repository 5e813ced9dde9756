#include "common/ops/brushes/paint.h"

#include "common/base/angle.h"
#include "common/base/memory.h"
#include "common/ops/parts/coat.h"
#include "common/ops/parts/slope.h"
#include "common/terrain/samples.h"

#include <math.h>

// Paint fades in over this much, on the allowed side of a limit.
#define SLOPE_FADE 4.0  // degrees
#define HEIGHT_FADE 2.0 // cells, along the ground

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Paint, material, PARAM_CHOICE), .choices = material_names, .required = true,
     .help = "What to paint with; natural wipes paint off"},
    {PARAM(Paint, strength, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 1,
     .help = "Share of the way to full cover that each dab goes"},
    {PARAM(Paint, min_slope, PARAM_NUMBER), .unit = "degrees", .min = 0, .max = 90,
     .help = "Leaves flatter ground as it is"},
    {PARAM(Paint, max_slope, PARAM_NUMBER), .unit = "degrees", .min = 0, .max = 90, .fallback = 90,
     .help = "Leaves steeper ground as it is"},
    {PARAM(Paint, min_height, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Leaves lower ground as it is"},
    {PARAM(Paint, max_height, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Leaves higher ground as it is"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    const Paint *paint = args;
    if (paint->min_slope > paint->max_slope) {
        return fail(error, ERROR_INVALID, "'min_slope' (%g) must not exceed 'max_slope' (%g)",
                    paint->min_slope, paint->max_slope);
    }
    if (paint->min_height > paint->max_height) {
        return fail(error, ERROR_INVALID, "'min_height' (%g m) must not exceed 'max_height' (%g m)",
                    paint->min_height, paint->max_height);
    }
    return brush_check(args, grid, error);
}

static bool is_limited(const Paint *paint) {
    return paint->min_slope > 0 || paint->max_slope < 90 || !isnan(paint->min_height) ||
           !isnan(paint->max_height);
}

// Without limits it reads no height, so undoing a hill does not replay the paint on it.
static Footprint footprint(const void *args, const Grid *grid) {
    Rect area = brush_area(args, grid);
    Footprint touched = {.writes = {.samples = area, .layers = PAINT_LAYERS}};
    if (is_limited(args)) {
        touched.reads = region_of_samples(LAYER_HEIGHT, slopes_source(area, grid));
    }
    return touched;
}

// Slopes are given by their sines, and heights in steps. A limit that is not set is infinite.
typedef struct {
    double least_sine, least_fade, most_sine, most_fade;
    double lowest, highest;
    double height_fade; // for each unit of slope
} Limits;

static Limits limits_of(const Paint *paint, const Grid *grid) {
    double least = sine_of_degrees(paint->min_slope);
    double most = sine_of_degrees(paint->max_slope);
    double steps_per_metre = grid_steps_per_metre(grid);
    return (Limits){
        .least_sine = paint->min_slope > 0 ? least : -INFINITY,
        .least_fade = sine_of_degrees(fmin(paint->min_slope + SLOPE_FADE, 90)) - least,
        .most_sine = paint->max_slope < 90 ? most : INFINITY,
        .most_fade = most - sine_of_degrees(fmax(paint->max_slope - SLOPE_FADE, 0)),
        .lowest = isnan(paint->min_height) ? -INFINITY : paint->min_height * steps_per_metre,
        .highest = isnan(paint->max_height) ? INFINITY : paint->max_height * steps_per_metre,
        .height_fade = HEIGHT_FADE * grid_smaller_cell(grid) * steps_per_metre,
    };
}

// 0 outside a limit, and 1 from `fade` inside it. A fade of 0 allows the limit itself.
static inline double faded(double inside_by, double fade) {
    const double hair = 1e-12;
    return clamp((inside_by + hair) / (fade + hair), 0, 1);
}

static inline double allowed(const Limits *limits, int32_t height, double slope) {
    double sine = slope / sqrt(1 + slope * slope);
    double height_fade = limits->height_fade * slope;
    double share = faded(sine - limits->least_sine, limits->least_fade) *
                   faded(limits->most_sine - sine, limits->most_fade) *
                   faded(height - limits->lowest, height_fade) *
                   faded(limits->highest - height, height_fade);
    return height == SAMPLE_VOID ? 0 : share;
}

// Scales the weights of a part of one tile by what the limits allow.
static bool limit_weights(const Paint *paint, const Terrain *terrain, Rect part, float *weights,
                          Error *error) {
    int32_t heights[TILE_AREA];
    float *slopes = slopes_read(terrain, part, error);
    bool is_read = slopes && terrain_read(terrain, LAYER_HEIGHT, part, heights, error);
    Limits limits = limits_of(paint, terrain_grid(terrain));
    for (int i = 0, count = is_read ? (int)rect_area(part) : 0; i < count; i++) {
        weights[i] *= (float)allowed(&limits, heights[i], slopes[i]);
    }
    free(slopes);
    return is_read;
}

static bool paint_part(const Paint *paint, const Dab *dab, Rect part, Terrain *terrain,
                       Error *error) {
    float weights[TILE_AREA];
    for (int y = part.y0; y < part.y1; y++) {
        brush_weigh(dab, part.x0, y, rect_width(part), weights + rect_index(part, part.x0, y));
    }
    Coat coat = {.material = (Material)paint->material, .strength = paint->strength};
    return (!is_limited(paint) || limit_weights(paint, terrain, part, weights, error)) &&
           coat_part(coat, weights, part, terrain, error);
}

static bool paint_dab(const void *args, const Dab *dab, Terrain *terrain, Error *error) {
    Rect tiles = tiles_covering(dab->area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect part = rect_intersection(dab->area, grid_tile_area(dab->grid, x, y));
            if (!paint_part(args, dab, part, terrain, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return brush_each_dab(args, terrain, paint_dab, args, progress, error);
}

const OpType op_paint = {
    .name = "paint",
    .version = 1,
    .summary = "Covers the ground with a material",
    .params = params,
    .args_size = sizeof(Paint),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
