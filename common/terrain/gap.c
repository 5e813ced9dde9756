#include "common/terrain/gap.h"

#include "common/base/memory.h"
#include "common/terrain/resample.h"
#include "common/terrain/samples.h"

#include <math.h>

typedef struct {
    bool is_known;
    uint64_t hash; // of the tile that was measured
    GapSize size;
} Share;

struct Gap {
    Terrain *target;
    Rect tiles;
    Share *shares; // row by row
};

Gap *gap_new(Terrain *target) {
    Gap gap = {.target = target, .tiles = tiles_covering(grid_area(terrain_grid(target)))};
    gap.shares = memory_new(rect_area(gap.tiles), sizeof *gap.shares);
    return memory_copy(&gap, sizeof gap);
}

void gap_free(Gap *gap) {
    if (gap) {
        terrain_free(gap->target);
        free(gap->shares);
        free(gap);
    }
}

static bool measure_tile(Tile *tile, Tile *wanted, GapSize *size, Error *error) {
    int count = tile->width * tile->height;
    if (tile_equal(tile, wanted)) {
        *size = (GapSize){.samples = count - tile->summary.voids};
        return true;
    }
    int32_t scratch[2][TILE_AREA];
    const int32_t *heights = tile_samples(tile, scratch[0], error);
    const int32_t *targets = heights ? tile_samples(wanted, scratch[1], error) : NULL;
    if (!targets) {
        return false;
    }
    *size = (GapSize){0};
    for (int i = 0; i < count; i++) {
        bool is_ground = heights[i] != SAMPLE_VOID && targets[i] != SAMPLE_VOID;
        size->steps += is_ground ? llabs((int64_t)heights[i] - targets[i]) : 0;
        size->samples += is_ground;
    }
    return true;
}

bool gap_measure(Gap *gap, const Terrain *terrain, GapSize *size, Error *error) {
    *size = (GapSize){0};
    Share *share = gap->shares;
    for (int y = 0; y < gap->tiles.y1; y++) {
        for (int x = 0; x < gap->tiles.x1; x++, share++) {
            Tile *tile = terrain_tile(terrain, LAYER_HEIGHT, x, y);
            if (!share->is_known || share->hash != tile->summary.hash) {
                Tile *wanted = terrain_tile(gap->target, LAYER_HEIGHT, x, y);
                if (!measure_tile(tile, wanted, &share->size, error)) {
                    return false;
                }
                share->is_known = true;
                share->hash = tile->summary.hash;
            }
            size->steps += share->size.steps;
            size->samples += share->size.samples;
        }
    }
    return true;
}

// Each height h becomes h * scale + shift, in steps, within the bounds.
typedef struct {
    double scale, shift;
    double floor, ceiling;
} Rescaling;

static void rescale_run(void *context, int x, int y, int count, int32_t *samples) {
    (void)x;
    (void)y;
    const Rescaling *how = context;
    for (int i = 0; i < count; i++) {
        if (samples[i] != SAMPLE_VOID) {
            double steps = samples[i] * how->scale + how->shift;
            samples[i] = sample_from_steps(clamp(steps, how->floor, how->ceiling));
        }
    }
}

// Scales its heights about their mean, and moves that to `mean` metres. Takes over the terrain.
static Terrain *rescaled(Terrain *terrain, double scale, double mean, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    double shift = mean - terrain_height_stats(terrain).mean * scale;
    Rescaling how = {.scale = scale,
                     .shift = shift * grid_steps_per_metre(grid),
                     .floor = terrain_setting(terrain, SETTING_FLOOR),
                     .ceiling = terrain_setting(terrain, SETTING_CEILING)};
    bool has_ground = !isnan(shift) || fail(error, ERROR_INVALID, "a world is all void");
    if (!has_ground || !terrain_edit_in_parallel(terrain, LAYER_HEIGHT, grid_area(grid),
                                                 rescale_run, &how, NULL, error)) {
        terrain_free(terrain);
        return NULL;
    }
    return terrain;
}

static void copy_heights(Terrain *terrain, const Terrain *source) {
    const Grid *grid = terrain_grid(terrain);
    Rect tiles = tiles_covering(grid_area(grid));
    for (int y = 0; y < tiles.y1; y++) {
        for (int x = 0; x < tiles.x1; x++) {
            Key key = key_of_tile(grid, LAYER_HEIGHT, x, y);
            terrain_set(terrain, key, tile_retain(terrain_get(source, key)));
        }
    }
}

Terrain *terrain_levelled(const Terrain *target, Error *error) {
    Terrain *flat = terrain_new(terrain_grid(target));
    terrain_set_setting(flat, SETTING_FLOOR, terrain_setting(target, SETTING_FLOOR));
    terrain_set_setting(flat, SETTING_CEILING, terrain_setting(target, SETTING_CEILING));
    copy_heights(flat, target);
    return rescaled(flat, 0, terrain_height_stats(target).mean, error);
}

Terrain *terrain_fitted(const Terrain *other, const Terrain *onto, Progress *progress,
                        Error *error) {
    const Grid *from = terrain_grid(other);
    const Grid *grid = terrain_grid(onto);
    Terrain *stretched =
        terrain_resample_onto(other, axis_end_to_end(from->width, grid->width),
                              axis_end_to_end(from->height, grid->height), grid, progress, error);
    if (!stretched) {
        return NULL;
    }
    Terrain *fitted = terrain_copy(onto);
    copy_heights(fitted, stretched);
    terrain_free(stretched);
    double scale = grid_longer_side(grid) / grid_longer_side(from);
    return rescaled(fitted, scale, terrain_height_stats(onto).mean, error);
}
