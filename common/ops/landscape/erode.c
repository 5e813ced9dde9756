#include "common/ops/landscape/erode.h"

#include "common/base/memory.h"
#include "common/base/vector.h"
#include "common/ops/landscape/weather.h"
#include "common/ops/parts/extent.h"
#include "common/terrain/samples.h"

#include <math.h>

enum {
    WORLD_SHOWERS = 8, // at each scale, at full strength
    DAB_SHOWERS = 4,   // fewer, as the dabs of a stroke overlap
    DEFAULT_SCALE_CELLS = 8,
};

// Bounds the time for which one step holds the world.
#define MAX_STEP_SAMPLES (INT64_C(1) << 27)

static const Param params[] = {
    EXTENT_PARAMS,
    {PARAM(Brush, inner, PARAM_NUMBER), .unit = "m", .min = 0, .max = BRUSH_MAX_RADIUS,
     .help = "Radius of a dab's full effect"},
    {PARAM(Erode, seed, PARAM_INTEGER), .min = 0, .max = MAX_SEED, .fallback = 1,
     .help = "Another seed gives other gullies"},
    {PARAM(Erode, strength, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.5,
     .help = "How much rain falls"},
    {PARAM(Erode, scale, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL, .max = MAX_COORDINATE,
     .fallback = NAN, .help = "Size of the largest gullies; by default 8 cells"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    if (!extent_check(args, grid, error)) {
        return false;
    }
    if (extent_samples(args, grid) > MAX_STEP_SAMPLES) {
        return fail(error, ERROR_INVALID,
                    "'at' has too many dabs of this size for one step: split it into several");
    }
    return true;
}

static Footprint footprint(const void *args, const Grid *grid) {
    Footprint footprint = extent_footprint(args, grid);
    footprint.reads.settings = 1u << SETTING_WATER;
    return footprint;
}

// A part of the terrain, and its relief.
typedef struct {
    Rect area;
    const Dab *dab;          // NULL for the whole world
    int32_t lowest, highest; // of its ground, which stays between them
    Relief relief;
} Site;

// A relief counts from the lowest ground, to make the most of a float's precision.
static INLINED float relief_height(const Site *site, int32_t height) {
    float above = (float)((double)height - site->lowest);
    return height == SAMPLE_VOID ? NAN : above;
}

VECTORISED static void make_relief(Site *site, const int32_t *heights) {
    site->relief = relief_new(rect_width(site->area), rect_height(site->area));
    const Site known = *site;
    for (int y = 0; y < known.relief.height; y++, heights += known.relief.width) {
        float *row = relief_at(&known.relief, 0, y);
        for (int x = 0; x < known.relief.width; x++) {
            row[x] = relief_height(&known, heights[x]);
        }
    }
    relief_add_apron(&site->relief);
}

static bool survey(Site *site, const Terrain *terrain, Error *error) {
    int32_t *heights = memory_dense(rect_area(site->area), sizeof *heights);
    bool done = terrain_read(terrain, LAYER_HEIGHT, site->area, heights, error);
    if (done) {
        TileSummary summary = tile_summary_of(heights, (int)rect_area(site->area));
        site->lowest = summary.min;
        site->highest = summary.max;
        make_relief(site, heights);
    }
    free(heights);
    return done;
}

VECTORISED static void take_change(void *context, int x, int y, int count,
                                   int32_t *restrict heights) {
    const Site *site = context;
    const float *worn = relief_at(&site->relief, x - site->area.x0, y - site->area.y0);
    float weights[TILE_SIDE];
    for (int i = 0; i < TILE_SIDE; i++) {
        weights[i] = 1;
    }
    if (site->dab) {
        brush_weigh(site->dab, x, y, count, weights);
    }
    for (int i = 0; i < count; i++) {
        double height = heights[i];
        double change = clamp((double)worn[i] - relief_height(site, heights[i]),
                              site->lowest - height, site->highest - height);
        heights[i] = height_moved(heights[i], weights[i] * change);
    }
}

static Weather weather_for(const Erode *erode, const Site *site, const Terrain *terrain) {
    const Grid *grid = terrain_grid(terrain);
    double cell = grid_smaller_cell(grid);
    double showers = erode->strength * (site->dab ? DAB_SHOWERS : WORLD_SHOWERS);
    int32_t base_level = int_max(terrain_setting(terrain, SETTING_WATER), site->lowest);
    Rain rain = {
        .seed =
            mix64(mix64(erode->seed) + rect_index(grid_area(grid), site->area.x0, site->area.y0)),
        .force = (float)(showers / ceil(showers)),
        .step_x = (float)(cell / grid->cell_x),
        .step_y = (float)(cell / grid->cell_y),
        .base_level = relief_height(site, base_level),
    };
    return (Weather){
        .rain = rain,
        .showers = (int)ceil(showers),
        .coarsest = isnan(erode->scale) ? DEFAULT_SCALE_CELLS : erode->scale / cell,
    };
}

static bool erode_part(const void *args, const Dab *dab, Terrain *terrain, Progress *progress,
                       Error *error) {
    const Erode *erode = args;
    if (erode->strength == 0) {
        return true;
    }
    Site site = {.area = dab ? dab->area : grid_area(terrain_grid(terrain)), .dab = dab};
    bool done = survey(&site, terrain, error);
    Weather weather = weather_for(erode, &site, terrain);
    done =
        done && weather_wear(&weather, &site.relief, progress, error) &&
        terrain_edit_in_parallel(terrain, LAYER_HEIGHT, site.area, take_change, &site, NULL, error);
    relief_free(&site.relief);
    return done;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return extent_apply(args, erode_part, terrain, progress, error);
}

const OpType op_erode = {
    .name = "erode",
    .version = 1,
    .summary = "Lets rain cut gullies, and spread fans below them",
    .params = params,
    .args_size = sizeof(Erode),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
