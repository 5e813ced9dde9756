#include "client-vr/world/mirror.h"

#include "common/base/memory.h"

#include <math.h>
#include <string.h>

enum {
    COARSER_SIDE = TILE_SIDE / 2 + 1
};

Mirror *mirror_new(const Grid *grid) {
    Mirror *mirror = memory_new(1, sizeof *mirror);
    tile_slots_init(&mirror->slots, grid);
    mirror->tiles = memory_new(mirror->slots.slot_count, sizeof *mirror->tiles);
    return mirror;
}

void mirror_free(Mirror *mirror) {
    if (mirror) {
        for (int slot = 0; slot < mirror->slots.slot_count; slot++) {
            tile_release(mirror->tiles[slot]);
        }
        free(mirror->tiles);
        free(mirror);
    }
}

void mirror_set(Mirror *mirror, int slot, Tile *tile) {
    Tile *old = mirror->tiles[slot];
    mirror->tiles[slot] = tile ? tile_retain(tile) : NULL;
    tile_release(old);
    mirror->version++;
}

static Rect part_in_tile(Rect area, int x, int y) {
    return rect_intersection(
        area, (Rect){x * TILE_SIDE, y * TILE_SIDE, (x + 1) * TILE_SIDE, (y + 1) * TILE_SIDE});
}

// The samples of the next coarser level that these lie between.
static Rect coarser_area(const Mirror *mirror, int level, Rect area) {
    Rect around = {area.x0 / 2, area.y0 / 2, area.x1 / 2 + 1, area.y1 / 2 + 1};
    return rect_intersection(around, grid_area(&mirror->slots.levels[level + 1].grid));
}

static int32_t mean_of(Layer layer, int32_t a, int32_t b) {
    if (layer != LAYER_HEIGHT) {
        uint32_t halved_difference = (((uint32_t)a ^ (uint32_t)b) & 0xfefefefe) >> 1;
        return (int32_t)(((uint32_t)a & (uint32_t)b) + halved_difference);
    }
    return a == SAMPLE_VOID || b == SAMPLE_VOID ? a : (int32_t)(((int64_t)a + b) >> 1);
}

// These two write `part` of an array that holds `area`.
static void copy_part(Tile *tile, Rect part, Rect area, int32_t *samples) {
    int32_t value;
    Error unused;
    const int32_t *own = tile_is_constant(tile, &value) ? NULL : tile_samples(tile, NULL, &unused);
    for (int y = part.y0; y < part.y1; y++) {
        int32_t *row = samples + rect_index(area, part.x0, y);
        if (own) {
            memcpy(row, own + y % TILE_SIDE * tile->width + part.x0 % TILE_SIDE,
                   rect_width(part) * sizeof *row);
        }
        for (int i = 0; !own && i < rect_width(part); i++) {
            row[i] = value;
        }
    }
}

static void interpolate_part(const Mirror *mirror, TileAddress tile, Rect part, Rect area,
                             int32_t *samples) {
    Layer layer = (Layer)tile.layer;
    Rect coarse = coarser_area(mirror, tile.level, part);
    int32_t known[COARSER_SIDE * COARSER_SIDE] = {0};
    mirror_read(mirror, layer, tile.level + 1, coarse, known);
    for (int y = part.y0; y < part.y1; y++) {
        const int32_t *north = known + rect_index(coarse, coarse.x0, y / 2);
        const int32_t *south =
            known + rect_index(coarse, coarse.x0, int_min((y + 1) / 2, coarse.y1 - 1));
        for (int x = part.x0; x < part.x1; x++) {
            int west = x / 2 - coarse.x0;
            int east = int_min((x + 1) / 2, coarse.x1 - 1) - coarse.x0;
            samples[rect_index(area, x, y)] =
                mean_of(layer, mean_of(layer, north[west], north[east]),
                        mean_of(layer, south[west], south[east]));
        }
    }
}

void mirror_read(const Mirror *mirror, Layer layer, int level, Rect area, int32_t *samples) {
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            TileAddress address = {(int)layer, level, x, y};
            Tile *tile = mirror_tile(mirror, address);
            if (tile) {
                copy_part(tile, part_in_tile(area, x, y), area, samples);
            } else if (level < mirror_root(mirror).level) {
                interpolate_part(mirror, address, part_in_tile(area, x, y), area, samples);
            } else {
                memset(samples, 0, rect_area(area) * sizeof *samples);
            }
        }
    }
}

static uint64_t stamp_of_part(const Mirror *mirror, TileAddress address, Rect part) {
    const Tile *tile = mirror_tile(mirror, address);
    int32_t value;
    if (tile) {
        return tile_is_constant(tile, &value) && value == 0 ? 0 : tile->summary.hash;
    }
    if (address.level == mirror_root(mirror).level) {
        return 0;
    }
    return mirror_stamp(mirror, (Layer)address.layer, address.level + 1,
                        coarser_area(mirror, address.level, part));
}

// mix64() leaves 0 as it is.
uint64_t mirror_stamp(const Mirror *mirror, Layer layer, int level, Rect area) {
    uint64_t stamp = 0;
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            TileAddress address = {(int)layer, level, x, y};
            stamp = mix64(stamp + stamp_of_part(mirror, address, part_in_tile(area, x, y)));
        }
    }
    return stamp;
}

static int finest_level_at(const Mirror *mirror, int column, int row) {
    int level = 0;
    while (level < mirror_root(mirror).level &&
           !mirror_tile(mirror, (TileAddress){LAYER_HEIGHT, level, column >> level >> TILE_BITS,
                                              row >> level >> TILE_BITS})) {
        level++;
    }
    return level;
}

double mirror_height(const Mirror *mirror, double x, double y) {
    const Grid *grid = &mirror->slots.grid;
    double column = clamp(x / grid->cell_x, 0, grid->width - 1);
    double row = clamp(y / grid->cell_y, 0, grid->height - 1);
    int level = finest_level_at(mirror, (int)column, (int)row);
    column /= 1 << level;
    row /= 1 << level;
    Rect cell = rect_intersection((Rect){(int)column, (int)row, (int)column + 2, (int)row + 2},
                                  grid_area(&mirror->slots.levels[level].grid));
    int32_t corners[4] = {0};
    mirror_read(mirror, LAYER_HEIGHT, level, cell, corners);
    double steps = 0;
    for (int i = 0; i < 4; i++) {
        int east = i % 2;
        int south = i / 2;
        int32_t corner = corners[rect_index(cell, int_min(cell.x0 + east, cell.x1 - 1),
                                            int_min(cell.y0 + south, cell.y1 - 1))];
        if (corner == SAMPLE_VOID) {
            return NAN;
        }
        steps += corner * fabs(cell.x0 + 1 - east - column) * fabs(cell.y0 + 1 - south - row);
    }
    return grid_metres(grid, steps);
}
