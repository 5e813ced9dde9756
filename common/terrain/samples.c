#include "common/terrain/samples.h"

#include "common/base/memory.h"

#include <string.h>

static void copy_every(int32_t *target, const int32_t *source, int count, int level) {
    if (level == 0) {
        memcpy(target, source, count * sizeof *target);
        return;
    }
    for (int i = 0; i < count; i++) {
        target[i] = source[i << level];
    }
}

static void fill_part(int32_t *samples, Rect area, Rect part, int32_t value) {
    for (int y = part.y0; y < part.y1; y++) {
        int32_t *row = samples + rect_index(area, part.x0, y);
        for (int i = 0; i < rect_width(part); i++) {
            row[i] = value;
        }
    }
}

static bool read_from_tile(Tile *tile, Rect whole, int level, Rect area, int32_t *samples,
                           Error *error) {
    Rect part = rect_intersection(area, samples_at_level(whole, level));
    if (rect_is_empty(part)) {
        return true;
    }
    int32_t value;
    if (tile_is_constant(tile, &value)) {
        fill_part(samples, area, part, value);
        return true;
    }
    int32_t scratch[TILE_AREA];
    const int32_t *source = tile_samples(tile, scratch, error);
    for (int y = part.y0; source && y < part.y1; y++) {
        copy_every(samples + rect_index(area, part.x0, y),
                   source + rect_index(whole, part.x0 << level, y << level), rect_width(part),
                   level);
    }
    return source != NULL;
}

static bool read_from_tiles(const Terrain *terrain, Layer layer, int level, Rect tiles, Rect area,
                            int32_t *samples, Error *error) {
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect whole = grid_tile_area(terrain_grid(terrain), x, y);
            if (!read_from_tile(terrain_tile(terrain, layer, x, y), whole, level, area, samples,
                                error)) {
                return false;
            }
        }
    }
    return true;
}

bool terrain_read_level(const Terrain *terrain, Layer layer, int level, Rect area, int32_t *samples,
                        Error *error) {
    if (rect_is_empty(area)) {
        return true;
    }
    Rect tiles = tiles_covering((Rect){area.x0 << level, area.y0 << level,
                                       ((area.x1 - 1) << level) + 1, ((area.y1 - 1) << level) + 1});
    return read_from_tiles(terrain, layer, level, tiles, area, samples, error);
}

bool terrain_read(const Terrain *terrain, Layer layer, Rect area, int32_t *samples, Error *error) {
    return terrain_read_level(terrain, layer, 0, area, samples, error);
}

bool terrain_read_one(const Terrain *terrain, Layer layer, int x, int y, int32_t *sample,
                      Error *error) {
    return terrain_read(terrain, layer, (Rect){x, y, x + 1, y + 1}, sample, error);
}

bool terrain_read_padded(const Terrain *terrain, Layer layer, Rect area, int32_t outside,
                         int32_t *samples, Error *error) {
    Rect inside = rect_intersection(area, grid_area(terrain_grid(terrain)));
    if (rect_area(inside) < rect_area(area)) {
        fill_part(samples, area, area, outside);
    }
    return read_from_tiles(terrain, layer, 0, tiles_covering(inside), area, samples, error);
}

bool terrain_is_blank(const Terrain *terrain, Layer layer, Rect area) {
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            int32_t value;
            if (!tile_is_constant(terrain_tile(terrain, layer, x, y), &value) || value != 0) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    Layer layer;
    Rect area;
    RunEditor *edit;
    void *context;
    bool overwrites; // `edit` sets every sample without reading it
} Edit;

static bool edit_tile(Terrain *terrain, const Edit *edit, int tile_x, int tile_y, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Rect whole = grid_tile_area(grid, tile_x, tile_y);
    Rect part = rect_intersection(edit->area, whole);
    int32_t *samples = memory_resize(NULL, rect_area(whole), sizeof *samples);
    bool needs_old = !edit->overwrites || rect_area(part) < rect_area(whole);
    if (needs_old && !terrain_read(terrain, edit->layer, whole, samples, error)) {
        free(samples);
        return false;
    }
    for (int y = part.y0; y < part.y1; y++) {
        edit->edit(edit->context, part.x0, y, rect_width(part),
                   samples + rect_index(whole, part.x0, y));
    }
    terrain_set(terrain, key_of_tile(grid, edit->layer, tile_x, tile_y),
                tile_adopt(rect_width(whole), rect_height(whole), samples));
    return true;
}

static bool edit_tiles(Terrain *terrain, const Edit *edit, Error *error) {
    Rect tiles = tiles_covering(edit->area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            if (!edit_tile(terrain, edit, x, y, error)) {
                return false;
            }
        }
    }
    return true;
}

bool terrain_edit(Terrain *terrain, Layer layer, Rect area, RunEditor *edit, void *context,
                  Error *error) {
    Edit request = {.layer = layer, .area = area, .edit = edit, .context = context};
    return edit_tiles(terrain, &request, error);
}

typedef struct {
    Rect area;
    const int32_t *samples;
} Patch;

static void copy_run(void *context, int x, int y, int count, int32_t *samples) {
    const Patch *patch = context;
    memcpy(samples, patch->samples + rect_index(patch->area, x, y), count * sizeof *samples);
}

bool terrain_write(Terrain *terrain, Layer layer, Rect area, const int32_t *samples, Error *error) {
    Patch patch = {.area = area, .samples = samples};
    Edit request = {
        .layer = layer, .area = area, .edit = copy_run, .context = &patch, .overwrites = true};
    return edit_tiles(terrain, &request, error);
}

void terrain_fill(Terrain *terrain, Layer layer, int32_t value) {
    const Grid *grid = terrain_grid(terrain);
    Rect tiles = tiles_covering(grid_area(grid));
    for (int y = 0; y < tiles.y1; y++) {
        for (int x = 0; x < tiles.x1; x++) {
            Rect area = grid_tile_area(grid, x, y);
            terrain_set(terrain, key_of_tile(grid, layer, x, y),
                        tile_constant(rect_width(area), rect_height(area), value));
        }
    }
}
