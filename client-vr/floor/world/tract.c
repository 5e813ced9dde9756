#include "client-vr/floor/world/tract.h"

#include "common/base/memory.h"
#include "common/terrain/samples.h"

#include <math.h>

// Real metres round the floor: a foot on its edge reads and moves ground beyond it.
#define MARGIN 0.45

enum {
    MOST_SAMPLES_ACROSS = 2048
};

void tract_free(Tract *tract) {
    terrain_free(tract->terrain);
    palette_free(&tract->palette);
    *tract = (Tract){0};
}

// Beyond the world's edge, the nearest samples.
static Rect samples_under(const Grid *grid, const Floor *floor) {
    double east = (double)floor->columns * floor->tile / 2 + MARGIN;
    double south = (double)floor->rows * floor->tile / 2 + MARGIN;
    Rect area = {0};
    for (int corner = 0; corner < 4; corner++) {
        Point at = floor_to_world(floor, corner % 2 ? east : -east, corner / 2 ? south : -south);
        int x = (int)clamp(at.x / grid->cell_x, 0, grid->width - 1);
        int y = (int)clamp(at.y / grid->cell_y, 0, grid->height - 1);
        area = rect_union(area, (Rect){x - 1, y - 1, x + 3, y + 3});
    }
    return rect_intersection(area, grid_area(grid));
}

// The trodden layer too, which is not drawn: a print depends on it.
static void want(const TileSlots *slots, int level, Rect tiles, Bitset *wanted) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int y = tiles.y0; y < tiles.y1; y++) {
            for (int x = tiles.x0; x < tiles.x1; x++) {
                bitset_add(wanted, slot_of(slots, (TileAddress){layer, level, x, y}));
            }
        }
    }
}

Bitset tract_move(Tract *tract, const Mirror *mirror, const Floor *floor) {
    const TileSlots *slots = &mirror->slots;
    int root = mirror_root(mirror).level;
    Rect area = samples_under(&slots->grid, floor);
    tract->level = 0;
    while (tract->level < root &&
           int_max(rect_width(area), rect_height(area)) > MOST_SAMPLES_ACROSS) {
        area = samples_under(&slots->levels[++tract->level].grid, floor);
    }
    const Grid *grid = &slots->levels[tract->level].grid;
    Rect tiles = tiles_covering(area);
    tract->area = rect_union(grid_tile_area(grid, tiles.x0, tiles.y0),
                             grid_tile_area(grid, tiles.x1 - 1, tiles.y1 - 1));
    terrain_free(tract->terrain);
    tract->terrain = terrain_new(grid);
    tract->version = -1;

    Bitset wanted = bitset_make(slots->slot_count);
    want(slots, root, (Rect){0, 0, 1, 1}, &wanted);
    want(slots, tract->level, tiles, &wanted);
    return wanted;
}

bool tract_has_come(const Tract *tract, const Mirror *mirror) {
    Rect tiles = tiles_covering(tract->area);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int y = tiles.y0; y < tiles.y1; y++) {
            for (int x = tiles.x0; x < tiles.x1; x++) {
                if (!mirror_tile(mirror, (TileAddress){layer, tract->level, x, y})) {
                    return false;
                }
            }
        }
    }
    return true;
}

// One that has not come is made from a coarser level, and is taken to be untrodden.
static Tile *tile_at(const Mirror *mirror, TileAddress address) {
    Tile *tile = mirror_tile(mirror, address);
    if (tile) {
        return tile_retain(tile);
    }
    Rect area = slot_area(&mirror->slots, address);
    int32_t *samples = memory_new(rect_area(area), sizeof *samples);
    if (address.layer < DRAWN_LAYERS) {
        mirror_read(mirror, (Layer)address.layer, address.level, area, samples);
    }
    return tile_adopt(rect_width(area), rect_height(area), samples);
}

static void fit_palette(Tract *tract, const Mirror *mirror, int32_t water) {
    TileAddress root = mirror_root(mirror);
    Rect area = slot_area(&mirror->slots, root);
    int32_t samples[TILE_AREA];
    mirror_read(mirror, LAYER_HEIGHT, root.level, area, samples);
    GrainTexture *grain = tract->palette.grain ? tract->palette.grain : grain_texture_new();
    tract->palette = palette_of_samples(&mirror->slots.grid, samples, (int)rect_area(area), water);
    tract->palette.grain = grain;
}

bool tract_take(Tract *tract, const Mirror *mirror, double water) {
    const Grid *grid = terrain_grid(tract->terrain);
    int32_t level = isnan(water) ? SAMPLE_VOID : grid_sample(grid, water);
    if (tract->version == mirror->version &&
        level == terrain_setting(tract->terrain, SETTING_WATER)) {
        return false;
    }
    uint64_t before = terrain_hash(tract->terrain);
    Rect tiles = tiles_covering(tract->area);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (int y = tiles.y0; y < tiles.y1; y++) {
            for (int x = tiles.x0; x < tiles.x1; x++) {
                terrain_set(tract->terrain, key_of_tile(grid, layer, x, y),
                            tile_at(mirror, (TileAddress){(int)layer, tract->level, x, y}));
            }
        }
    }
    terrain_set_setting(tract->terrain, SETTING_WATER, level);
    fit_palette(tract, mirror, level);
    bool is_new = tract->version < 0 || terrain_hash(tract->terrain) != before;
    tract->version = mirror->version;
    return is_new;
}

static Cover cover_at(const Palette *palette, const Spot *spot, double x, double y) {
    Cover cover = {0};
    int unpainted = FULL_COVER;
    for (Material material = 0; material < MATERIAL_NATURAL; material++) {
        cover.weights[material] = int_min(spot->paint[material], unpainted);
        unpainted -= cover.weights[material];
    }
    if (unpainted > 0 && palette) {
        return cover_of(palette, spot, x, y);
    }
    cover.weights[MATERIAL_GRASS] += unpainted;
    return cover;
}

Cover *covers_read(const Terrain *terrain, const Palette *palette, Rect area) {
    const Grid *grid = terrain_grid(terrain);
    Spot *spots = memory_new(rect_area(area), sizeof *spots);
    Cover *covers = memory_new(rect_area(area), sizeof *covers);
    Error unused; // a client's tiles are all in memory
    spots_read(terrain, area, spots, &unused);
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            int64_t i = rect_index(area, x, y);
            covers[i] = cover_at(palette, &spots[i], x * grid->cell_x, y * grid->cell_y);
        }
    }
    free(spots);
    return covers;
}
