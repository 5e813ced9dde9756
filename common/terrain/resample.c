#include "common/terrain/resample.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/terrain/material.h"
#include "common/terrain/resampler.h"
#include "common/terrain/samples.h"

#include <math.h>
#include <pthread.h>

enum {
    PAINT_LAYERS = 2
};

bool grid_resample(const Grid *grid, Rect area, int64_t width, int64_t height, Grid *resampled,
                   Error *error) {
    double across = (rect_width(area) - 1) / fmax((double)width - 1, 1);
    double down = (rect_height(area) - 1) / fmax((double)height - 1, 1);
    Georeference place = grid->place;
    place.x += area.x0 * place.dx;
    place.y += area.y0 * place.dy;
    place.dx *= across;
    place.dy *= down;
    if (!grid_init(resampled, width, height, grid->cell_x * across, grid->cell_y * down, error)) {
        return false;
    }
    resampled->place = place;
    return true;
}

// What is resampled: the axes count from the corner of `area`.
typedef struct {
    const Terrain *terrain;
    Rect area;
    Axis across, down;
} Source;

static bool read_row(const Source *source, Layer layer, int y, int32_t *samples, Error *error) {
    Rect area = source->area;
    Rect row = {area.x0, area.y0 + y, area.x1, area.y0 + y + 1};
    return terrain_read(source->terrain, layer, row, samples, error);
}

// The new terrain is made in bands of a tile's height, on all cores.
typedef struct {
    Source source;
    Filter across, down;
    bool has_paint;
    Grid grid;
    int32_t floor, ceiling;
    Terrain *terrain;
    pthread_mutex_t turn; // at the terrain
} Job;

typedef struct {
    Job *job;
    Rect area;
    int32_t *samples[PAINT_LAYERS]; // the first serves for the heights too
} NewBand;

static bool write_band(const NewBand *band, Layer layer, const int32_t *samples, Error *error) {
    pthread_mutex_lock(&band->job->turn);
    bool written = terrain_write(band->job->terrain, layer, band->area, samples, error);
    pthread_mutex_unlock(&band->job->turn);
    return written;
}

static bool take_heights(void *context, int y, const double *metres, Error *error) {
    (void)error;
    const NewBand *band = context;
    double steps_per_metre = grid_steps_per_metre(&band->job->grid);
    double low = band->job->floor;
    double high = band->job->ceiling;
    int32_t *row = band->samples[0] + rect_index(band->area, 0, y);
    for (int x = 0, width = band->area.x1; x < width; x++) {
        int32_t height = sample_from_steps(clamp(metres[x] * steps_per_metre, low, high));
        row[x] = isnan(metres[x]) ? SAMPLE_VOID : height;
    }
    return true;
}

static bool resample_heights(NewBand *band, Error *error) {
    const Job *job = band->job;
    double metres_per_step = grid_metres(terrain_grid(job->source.terrain), 1);
    Run run = {.y = INT32_MAX, .stride = 1, .count = job->source.across.from};
    int end = 0;
    for (int y = band->area.y0; y < band->area.y1; y++) {
        Taps taps = job->down.taps[y];
        run.y = int_min(run.y, taps.first);
        end = int_max(end, taps.first + taps.count);
    }
    Resampler *resampler = resampler_for_rows(&job->across, &job->down, band->area.y0,
                                              band->area.y1, take_heights, band);
    int32_t *samples = memory_new(run.count, sizeof *samples);
    double *metres = memory_new(run.count, sizeof *metres);
    bool done = true;
    for (; done && run.y < end; run.y++) {
        done = read_row(&job->source, LAYER_HEIGHT, run.y, samples, error);
        for (int x = 0; x < run.count; x++) {
            metres[x] = samples[x] == SAMPLE_VOID ? NAN : samples[x] * metres_per_step;
        }
        done = done && resampler_put(resampler, run, metres, error);
    }
    free(samples);
    free(metres);
    resampler_free(resampler);
    return done && write_band(band, LAYER_HEIGHT, band->samples[0], error);
}

static bool is_painted(const Terrain *terrain, Rect area) {
    return !terrain_is_blank(terrain, LAYER_PAINT_A, area) ||
           !terrain_is_blank(terrain, LAYER_PAINT_B, area);
}

// Of each byte of the paint layers, at one new sample.
typedef double Shares[PAINT_LAYERS * MATERIALS_PER_LAYER];

static void add_paint(const Filter *across, const int32_t *old, double weight, int layer,
                      Shares *shares) {
    for (int x = 0; x < across->axis.to; x++) {
        Taps taps = across->taps[x];
        for (int i = 0; i < taps.count; i++) {
            double *share = &shares[x][layer * MATERIALS_PER_LAYER];
            for (uint32_t bytes = (uint32_t)old[taps.first + i]; bytes; bytes >>= 8) {
                *share++ += weight * taps.weights[i].plain * (bytes & 0xff);
            }
        }
    }
}

// Rounds the running total, so that full cover stays exactly full. Leaves the shares at 0.
static void round_paint(Shares shares, int32_t *const layers[PAINT_LAYERS], size_t index) {
    double total = 0;
    uint32_t given = 0;
    uint32_t packed[PAINT_LAYERS] = {0};
    for (Material material = 0; material < MATERIAL_NATURAL; material++) {
        total += shares[material];
        shares[material] = 0;
        uint32_t byte = (uint32_t)round_even(total) - given;
        given += byte;
        packed[material_layer(material) - LAYER_PAINT_A] |= byte << material_shift(material);
    }
    for (int layer = 0; layer < PAINT_LAYERS; layer++) {
        layers[layer][index] = (int32_t)packed[layer];
    }
}

static bool resample_paint(const NewBand *band, Error *error) {
    const Job *job = band->job;
    int32_t *samples = memory_new(job->across.axis.from, sizeof *samples);
    Shares *shares = memory_new(job->grid.width, sizeof *shares);
    bool done = true;
    for (int y = band->area.y0; done && y < band->area.y1; y++) {
        Taps taps = job->down.taps[y];
        for (int i = 0; done && i < taps.count * PAINT_LAYERS; i++) {
            int tap = i / PAINT_LAYERS;
            int layer = i % PAINT_LAYERS;
            done = read_row(&job->source, LAYER_PAINT_A + layer, taps.first + tap, samples, error);
            add_paint(&job->across, samples, taps.weights[tap].plain, layer, shares);
        }
        for (int x = 0; x < job->grid.width; x++) {
            round_paint(shares[x], band->samples, rect_index(band->area, x, y));
        }
    }
    free(samples);
    free(shares);
    return done && write_band(band, LAYER_PAINT_A, band->samples[0], error) &&
           write_band(band, LAYER_PAINT_B, band->samples[1], error);
}

static bool resample_band(void *context, int tile_y, Error *error) {
    NewBand band = {.job = context};
    band.area = grid_tile_area(&band.job->grid, 0, tile_y);
    band.area.x1 = band.job->grid.width;
    int32_t *samples = memory_resize(NULL, PAINT_LAYERS * rect_area(band.area), sizeof *samples);
    band.samples[0] = samples;
    band.samples[1] = samples + rect_area(band.area);
    bool done =
        resample_heights(&band, error) && (!band.job->has_paint || resample_paint(&band, error));
    free(samples);
    return done;
}

// Finer cells may have a finer step, which holds less.
static bool check_heights_fit(const Terrain *old, const Grid *grid, Error *error) {
    HeightStats heights = terrain_height_stats(old);
    return !(fmax(-heights.min, heights.max) > grid_height_limit(grid)) ||
           fail(error, ERROR_INVALID,
                "the heights run from %.7g to %.7g m, but a world with cells of %g m holds at most "
                "%.0f m up or down",
                heights.min, heights.max, grid_smaller_cell(grid), grid_height_limit(grid));
}

static void copy_settings(const Terrain *old, Terrain *terrain) {
    const Grid *grid = terrain_grid(terrain);
    double limit = grid_height_limit(grid);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        int32_t value = terrain_setting(old, setting);
        if (value != SAMPLE_VOID) {
            value = grid_sample(grid, clamp(grid_metres(terrain_grid(old), value), -limit, limit));
        }
        terrain_set_setting(terrain, setting, value);
    }
}

static Terrain *resample(const Source *source, const Grid *grid, Progress *progress, Error *error) {
    if (!check_heights_fit(source->terrain, grid, error)) {
        return NULL;
    }
    Terrain *terrain = terrain_new(grid);
    copy_settings(source->terrain, terrain);
    Job job = {
        .source = *source,
        .across = filter_new(source->across),
        .down = filter_new(source->down),
        .has_paint = is_painted(source->terrain, source->area),
        .grid = *grid,
        .floor = terrain_setting(terrain, SETTING_FLOOR),
        .ceiling = terrain_setting(terrain, SETTING_CEILING),
        .terrain = terrain,
        .turn = PTHREAD_MUTEX_INITIALIZER,
    };
    bool done =
        parallel_for(tiles_covering(grid_area(grid)).y1, resample_band, &job, progress, error);
    filter_free(&job.across);
    filter_free(&job.down);
    if (!done) {
        terrain_free(terrain);
    }
    return done ? terrain : NULL;
}

Terrain *terrain_resample(const Terrain *terrain, Rect area, int width, int height,
                          Progress *progress, Error *error) {
    Grid grid;
    if (!grid_resample(terrain_grid(terrain), area, width, height, &grid, error)) {
        return NULL;
    }
    Source source = {terrain, area, axis_end_to_end(rect_width(area), width),
                     axis_end_to_end(rect_height(area), height)};
    return resample(&source, &grid, progress, error);
}

Terrain *terrain_resample_onto(const Terrain *terrain, Axis across, Axis down, const Grid *grid,
                               Progress *progress, Error *error) {
    Source source = {terrain, grid_area(terrain_grid(terrain)), across, down};
    return resample(&source, grid, progress, error);
}
