#include "server/formats/export/overview.h"

#include "common/base/memory.h"
#include "common/terrain/samples.h"

// A tile that is mostly void is a void.
static void read_means(const Terrain *terrain, const Grid *coarse, int32_t *samples) {
    for (int y = 0; y < coarse->height; y++) {
        for (int x = 0; x < coarse->width; x++) {
            const Tile *tile = terrain_tile(terrain, LAYER_HEIGHT, x, y);
            int known = tile->width * tile->height - tile->summary.voids;
            *samples++ =
                known > tile->summary.voids ? (int32_t)(tile->summary.sum / known) : SAMPLE_VOID;
        }
    }
}

static Terrain *make(const Terrain *terrain, int level, bool takes_means, Error *error) {
    Grid grid = grid_at_level(terrain_grid(terrain), level);
    Terrain *coarse = terrain_new(&grid);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        terrain_set_setting(coarse, setting, terrain_setting(terrain, setting));
    }
    Rect area = grid_area(&grid);
    int32_t *samples = memory_resize(NULL, rect_area(area), sizeof *samples);
    bool is_copied = true;
    for (Layer layer = 0; is_copied && layer < LAYER_COUNT; layer++) {
        if (takes_means && layer == LAYER_HEIGHT) {
            read_means(terrain, &grid, samples);
        } else {
            is_copied = terrain_read_level(terrain, layer, level, area, samples, error);
        }
        is_copied = is_copied && terrain_write(coarse, layer, area, samples, error);
    }
    free(samples);
    if (!is_copied) {
        terrain_free(coarse);
        return NULL;
    }
    return coarse;
}

Terrain *overview_at_level(const Terrain *terrain, int level, Error *error) {
    return make(terrain, level, false, error);
}

Terrain *overview_of_tiles(const Terrain *terrain, Error *error) {
    return make(terrain, TILE_BITS, true, error);
}
