#include "common/ops/landscape/generate.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/base/vector.h"
#include "common/ops/landscape/landform.h"
#include "common/terrain/samples.h"

#include <math.h>

static const Param params[] = {
    {PARAM(Generate, seed, PARAM_INTEGER), .min = 0, .max = MAX_SEED, .fallback = 1,
     .help = "Another seed gives another landscape"},
    {PARAM(Generate, octaves, PARAM_INTEGER), .min = 1, .max = GENERATE_MAX_OCTAVES, .fallback = 8,
     .help = "Layers of noise, each finer than the last"},
    {PARAM(Generate, wavelength, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL,
     .max = MAX_COORDINATE, .fallback = NAN,
     .help = "Size of the largest features; by default half the world"},
    {PARAM(Generate, min, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = 0, .help = "Height of the lowest point"},
    {PARAM(Generate, max, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = 100, .help = "Height of the highest point"},
    {PARAM(Generate, persistence, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.5,
     .help = "Height of each octave, as a share of the one before"},
    {PARAM(Generate, lacunarity, PARAM_NUMBER), .min = 1, .max = 4, .fallback = 2,
     .help = "How many times finer each octave is"},
    {PARAM(Generate, ridged, PARAM_NUMBER), .min = 0, .max = 1,
     .help = "From rolling hills to sharp ridges over smooth valleys"},
    {PARAM(Generate, island, PARAM_NUMBER), .min = 0, .max = 1,
     .help = "How far the land sinks toward the world's edges"},
    {PARAM(Generate, meander, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.7,
     .help = "How much ridges, coasts, canyons and dunes wander"},
    {PARAM(Generate, canyons, PARAM_NUMBER), .min = 0, .max = 1,
     .help = "How deep winding gorges cut"},
    {PARAM(Generate, dunes, PARAM_NUMBER), .min = 0, .max = 1,
     .help = "How far sand dunes take the place of hills"},
    {PARAM(Generate, plains, PARAM_NUMBER), .min = 0, .max = 1,
     .help = "How flat the low ground is"},
    {PARAM(Generate, terraces, PARAM_INTEGER), .min = 0, .max = 32,
     .help = "Number of cliffs, with benches between them"},
    {PARAM(Generate, water, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Water level; by default it stays as it is"},
    {PARAM(Generate, levelled, PARAM_FLAG), .help = "Whether the ground under the water is flat"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    const Generate *generate = args;
    if (generate->min > generate->max) {
        return fail(error, ERROR_INVALID, "'min' (%g m) must not exceed 'max' (%g m)",
                    generate->min, generate->max);
    }
    return op_check_height("water", generate->water, grid, error);
}

static Footprint footprint(const void *args, const Grid *grid) {
    const Generate *generate = args;
    Region writes = region_of_samples(LAYER_HEIGHT, grid_area(grid));
    writes.settings = isnan(generate->water) ? 0 : 1u << SETTING_WATER;
    return (Footprint){.reads.settings = generate->levelled ? 1u << SETTING_WATER : 0,
                       .writes = writes};
}

// One row of tiles, unscaled. Voids are NAN.
typedef struct {
    float *shape;
    float lowest, highest;
} Band;

typedef struct {
    const Generate *args;
    const Terrain *terrain;
    const Grid *grid;
    Band *bands;
    double lowest, highest;
    int32_t bed;  // no ground lies lower
    Tile **tiles; // the result, row by row
} Work;

static Rect band_area(const Grid *grid, int tile_y) {
    Rect area = grid_tile_area(grid, 0, tile_y);
    area.x1 = grid->width;
    return area;
}

static bool copy_voids(const Work *work, int tile_x, int tile_y, float *shape, Error *error) {
    Tile *tile = terrain_tile(work->terrain, LAYER_HEIGHT, tile_x, tile_y);
    if (tile->summary.voids == 0) {
        return true;
    }
    int32_t scratch[TILE_AREA];
    const int32_t *old = tile_samples(tile, scratch, error);
    for (int y = 0; old && y < tile->height; y++) {
        for (int x = 0; x < tile->width; x++) {
            if (old[y * tile->width + x] == SAMPLE_VOID) {
                shape[y * work->grid->width + tile_x * TILE_SIDE + x] = NAN;
            }
        }
    }
    return old != NULL;
}

// Column by column first, which vectorises where a single running minimum of floats does not.
VECTORISED static void find_band_range(Band *band, int64_t count) {
    float lowest[TILE_SIDE];
    float highest[TILE_SIDE];
    for (int i = 0; i < TILE_SIDE; i++) {
        lowest[i] = band->lowest = INFINITY;
        highest[i] = band->highest = -INFINITY;
    }
    for (int64_t first = 0; first < count; first += TILE_SIDE) {
        const float *run = band->shape + first;
        for (int i = 0, end = int_min(TILE_SIDE, (int)(count - first)); i < end; i++) {
            lowest[i] = run[i] < lowest[i] ? run[i] : lowest[i];
            highest[i] = run[i] > highest[i] ? run[i] : highest[i];
        }
    }
    for (int i = 0; i < TILE_SIDE; i++) {
        band->lowest = fminf(band->lowest, lowest[i]);
        band->highest = fmaxf(band->highest, highest[i]);
    }
}

static bool shape_band(void *context, int tile_y, Error *error) {
    Work *work = context;
    Rect area = band_area(work->grid, tile_y);
    float *shape = memory_resize(NULL, rect_area(area), sizeof *shape);
    work->bands[tile_y].shape = shape;
    landform_rows(work->args, work->grid, area.y0, area.y1, shape);
    for (int tile_x = 0; tile_x < tiles_covering(area).x1; tile_x++) {
        if (!copy_voids(work, tile_x, tile_y, shape, error)) {
            return false;
        }
    }
    find_band_range(&work->bands[tile_y], rect_area(area));
    return true;
}

VECTORISED static void scale_run(const Work *work, const float *shape, int count,
                                 int32_t *restrict samples) {
    double min = round_even(work->args->min * grid_steps_per_metre(work->grid));
    double max = round_even(work->args->max * grid_steps_per_metre(work->grid));
    double lowest = work->lowest;
    double scale = work->highest > lowest ? 1 / (work->highest - lowest) : 0;
    int32_t bed = work->bed;
    double shares[TILE_SIDE];
    for (int i = 0; i < count; i++) {
        shares[i] = (shape[i] - lowest) * scale;
    }
    landform_profile(work->args, count, shares);
    for (int i = 0; i < count; i++) {
        int32_t height = int_max(sample_from_steps(min + shares[i] * (max - min)), bed);
        samples[i] = isnan(shape[i]) ? SAMPLE_VOID : height;
    }
}

static Tile *scale_tile(const Work *work, const float *shape, Rect area) {
    int width = rect_width(area);
    int32_t *samples = memory_resize(NULL, rect_area(area), sizeof *samples);
    for (int y = 0; y < rect_height(area); y++) {
        scale_run(work, shape + y * work->grid->width + area.x0, width, samples + y * width);
    }
    return tile_adopt(width, rect_height(area), samples);
}

// Each band is freed as its tiles are made, so the whole takes little more memory than its result.
static bool scale_band(void *context, int tile_y, Error *error) {
    (void)error;
    Work *work = context;
    Band *band = &work->bands[tile_y];
    int across = tiles_covering(grid_area(work->grid)).x1;
    for (int tile_x = 0; tile_x < across; tile_x++) {
        Rect area = grid_tile_area(work->grid, tile_x, tile_y);
        work->tiles[tile_y * across + tile_x] = scale_tile(work, band->shape, area);
    }
    free(band->shape);
    band->shape = NULL;
    return true;
}

static bool make_tiles(Work *work, int band_count, Progress *progress, Error *error) {
    progress_phase(progress, 0, 0.7);
    if (!parallel_for(band_count, shape_band, work, progress, error)) {
        return false;
    }
    for (int i = 0; i < band_count; i++) {
        work->lowest = fmin(work->lowest, work->bands[i].lowest);
        work->highest = fmax(work->highest, work->bands[i].highest);
    }
    progress_phase(progress, 0.7, 1);
    return parallel_for(band_count, scale_band, work, progress, error);
}

// A levelled bed lies one step under the water, so that it still counts as wet.
static int32_t lowest_bed(const Generate *generate, const Terrain *terrain) {
    int32_t water = generate->levelled ? terrain_setting(terrain, SETTING_WATER) : SAMPLE_VOID;
    return water == SAMPLE_VOID ? -INT32_MAX : water - 1;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Generate *generate = args;
    const Grid *grid = terrain_grid(terrain);
    if (!isnan(generate->water)) {
        terrain_set_setting(terrain, SETTING_WATER, grid_sample(grid, generate->water));
    }
    Rect tiles = tiles_covering(grid_area(grid));
    Work work = {
        .args = args,
        .terrain = terrain,
        .grid = grid,
        .bands = memory_new(tiles.y1, sizeof(Band)),
        .lowest = INFINITY,
        .highest = -INFINITY,
        .bed = lowest_bed(generate, terrain),
        .tiles = memory_new(rect_area(tiles), sizeof(Tile *)),
    };
    bool done = make_tiles(&work, tiles.y1, progress, error);
    for (int i = 0; i < rect_area(tiles); i++) {
        if (work.tiles[i]) {
            terrain_set(terrain, key_of_tile(grid, LAYER_HEIGHT, 0, 0) + i, work.tiles[i]);
        }
    }
    for (int i = 0; i < tiles.y1; i++) {
        free(work.bands[i].shape);
    }
    free(work.bands);
    free(work.tiles);
    return done;
}

const OpType op_generate = {
    .name = "generate",
    .version = 1,
    .summary = "Replaces all the ground with a landscape of Perlin noise",
    .params = params,
    .args_size = sizeof(Generate),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
