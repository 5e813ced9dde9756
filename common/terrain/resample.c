#include "common/terrain/resample.h"

#include "common/base/memory.h"
#include "common/terrain/bands.h"
#include "common/terrain/material.h"
#include "common/terrain/resampler.h"
#include "common/terrain/samples.h"

#include <math.h>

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

static bool take_heights(void *context, int y, const double *metres, Error *error) {
    Bands *bands = context;
    const Grid grid = *terrain_grid(bands->terrain);
    int32_t low = terrain_setting(bands->terrain, SETTING_FLOOR);
    int32_t high = terrain_setting(bands->terrain, SETTING_CEILING);
    int32_t *row = bands_row(bands, y);
    for (int x = 0; x < grid.width; x++) {
        double steps = clamp(metres[x] * grid_steps_per_metre(&grid), low, high);
        row[x] = isnan(metres[x]) ? SAMPLE_VOID : sample_from_steps(steps);
    }
    return bands_commit(bands, y, grid.width, error);
}

static bool resample_heights(const Source *source, Terrain *terrain, Progress *progress,
                             Error *error) {
    const Grid old_grid = *terrain_grid(source->terrain);
    int width = source->across.from;
    int height = source->down.from;
    Bands bands = bands_new(terrain, LAYER_HEIGHT);
    Resampler *resampler = resampler_new(source->across, source->down, take_heights, &bands);
    int32_t *samples = memory_new(width, sizeof *samples);
    double *metres = memory_new(width, sizeof *metres);
    bool done = true;
    for (Run run = {.stride = 1, .count = width}; done && run.y < height; run.y++) {
        done = read_row(source, LAYER_HEIGHT, run.y, samples, error);
        for (int x = 0; x < run.count; x++) {
            metres[x] = samples[x] == SAMPLE_VOID ? NAN : grid_metres(&old_grid, samples[x]);
        }
        done = done && resampler_put(resampler, run, metres, error) &&
               progress_report(progress, (run.y + 1.0) / height, error);
    }
    free(samples);
    free(metres);
    resampler_free(resampler);
    bands_free(&bands);
    return done;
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
static void round_paint(Shares shares, int32_t *rows[PAINT_LAYERS], int x) {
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
        rows[layer][x] = (int32_t)packed[layer];
    }
}

static bool resample_paint(const Source *source, Terrain *terrain, const Progress *progress,
                           Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Filter across = filter_new(source->across);
    Filter down = filter_new(source->down);
    Bands bands[] = {bands_new(terrain, LAYER_PAINT_A), bands_new(terrain, LAYER_PAINT_B)};
    int32_t *samples = memory_new(across.axis.from, sizeof *samples);
    Shares *shares = memory_new(grid->width, sizeof *shares);
    bool done = true;
    for (int y = 0; done && y < grid->height; y++) {
        Taps taps = down.taps[y];
        for (int i = 0; done && i < taps.count * PAINT_LAYERS; i++) {
            int tap = i / PAINT_LAYERS;
            int layer = i % PAINT_LAYERS;
            done = read_row(source, bands[layer].layer, taps.first + tap, samples, error);
            add_paint(&across, samples, taps.weights[tap].plain, layer, shares);
        }
        int32_t *rows[] = {bands_row(&bands[0], y), bands_row(&bands[1], y)};
        for (int x = 0; x < grid->width; x++) {
            round_paint(shares[x], rows, x);
        }
        done = done && bands_commit(&bands[0], y, grid->width, error) &&
               bands_commit(&bands[1], y, grid->width, error) && progress_check(progress, error);
    }
    free(samples);
    free(shares);
    bands_free(&bands[0]);
    bands_free(&bands[1]);
    filter_free(&across);
    filter_free(&down);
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
    if (resample_heights(source, terrain, progress, error) &&
        (!is_painted(source->terrain, source->area) ||
         resample_paint(source, terrain, progress, error))) {
        return terrain;
    }
    terrain_free(terrain);
    return NULL;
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
