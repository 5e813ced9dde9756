#include "common/terrain/samples.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"

#include <string.h>

enum {
    FEW_LOADS = 24 // tiles that are not worth starting threads to load
};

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
    if (source && level == 0 && area.x0 == whole.x0 && area.x1 == whole.x1) {
        memcpy(samples + rect_index(area, part.x0, part.y0),
               source + rect_index(whole, part.x0, part.y0), rect_area(part) * sizeof *samples);
        return true;
    }
    for (int y = part.y0; source && y < part.y1; y++) {
        copy_every(samples + rect_index(area, part.x0, y),
                   source + rect_index(whole, part.x0 << level, y << level), rect_width(part),
                   level);
    }
    return source != NULL;
}

typedef struct {
    const Terrain *terrain;
    Layer layer;
    int level;
    Rect area, tiles;
    int32_t *samples;
    int span; // how many tiles side by side are one task
} Reading;

static bool read_span(void *context, int index, Error *error) {
    const Reading *reading = context;
    Rect tiles = reading->tiles;
    int across = rect_width(tiles) / reading->span;
    int first = tiles.x0 + index % across * reading->span;
    int y = tiles.y0 + index / across;
    for (int x = first; x < first + reading->span; x++) {
        if (!read_from_tile(terrain_tile(reading->terrain, reading->layer, x, y),
                            grid_tile_area(terrain_grid(reading->terrain), x, y), reading->level,
                            reading->area, reading->samples, error)) {
            return false;
        }
    }
    return true;
}

static bool has_much_to_load(const Terrain *terrain, Layer layer, Rect tiles) {
    int count = 0;
    for (int y = tiles.y0; y < tiles.y1 && count <= FEW_LOADS; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            count += !tile_is_loaded(terrain_tile(terrain, layer, x, y));
        }
    }
    return count > FEW_LOADS;
}

static bool read_from_tiles(const Terrain *terrain, Layer layer, int level, Rect tiles, Rect area,
                            int32_t *samples, Error *error) {
    if (rect_is_empty(tiles)) {
        return true;
    }
    bool must_load = rect_area(tiles) > FEW_LOADS && has_much_to_load(terrain, layer, tiles);
    Reading reading = {terrain, layer, level,
                       area,    tiles, .span = must_load ? 1 : rect_width(tiles)};
    reading.samples = samples;
    return parallel_if(must_load || rect_area(area) > PARALLEL_SAMPLES,
                       (int)rect_area(tiles) / reading.span, read_span, &reading, error);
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

bool terrain_has_voids(const Terrain *terrain, Rect area) {
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            if (terrain_tile(terrain, LAYER_HEIGHT, x, y)->summary.voids > 0) {
                return true;
            }
        }
    }
    return false;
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
    Terrain *terrain;
    Layer layer;
    Rect area;
    RunEditor *edit;
    void *context;
    bool overwrites; // `edit` sets every sample without reading it
    Tile **results;  // of an edit in parallel, by their place among the area's tiles
} Edit;

// NULL if the old one cannot be loaded.
static Tile *edited_tile(const Edit *edit, int tile_x, int tile_y, Error *error) {
    Rect whole = grid_tile_area(terrain_grid(edit->terrain), tile_x, tile_y);
    Rect part = rect_intersection(edit->area, whole);
    int32_t *samples = memory_resize(NULL, rect_area(whole), sizeof *samples);
    bool needs_old = !edit->overwrites || rect_area(part) < rect_area(whole);
    if (needs_old && !terrain_read(edit->terrain, edit->layer, whole, samples, error)) {
        free(samples);
        return NULL;
    }
    for (int y = part.y0; y < part.y1; y++) {
        edit->edit(edit->context, part.x0, y, rect_width(part),
                   samples + rect_index(whole, part.x0, y));
    }
    return tile_adopt(rect_width(whole), rect_height(whole), samples);
}

static bool edit_in_turn(const Edit *edit, Error *error) {
    Rect tiles = tiles_covering(edit->area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Tile *tile = edited_tile(edit, x, y, error);
            if (!tile) {
                return false;
            }
            terrain_set(edit->terrain, key_of_tile(terrain_grid(edit->terrain), edit->layer, x, y),
                        tile);
        }
    }
    return true;
}

static bool edit_one(void *context, int index, Error *error) {
    const Edit *edit = context;
    Rect tiles = tiles_covering(edit->area);
    edit->results[index] = edited_tile(edit, tiles.x0 + index % rect_width(tiles),
                                       tiles.y0 + index / rect_width(tiles), error);
    return edit->results[index] != NULL;
}

static bool edit_in_parallel(Edit edit, Progress *progress, Error *error) {
    if (rect_area(edit.area) <= PARALLEL_SAMPLES) {
        return progress_check(progress, error) && edit_in_turn(&edit, error);
    }
    Rect tiles = tiles_covering(edit.area);
    edit.results = memory_new(rect_area(tiles), sizeof(Tile *));
    bool done = parallel_for((int)rect_area(tiles), edit_one, &edit, progress, error);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Tile *tile = edit.results[rect_index(tiles, x, y)];
            if (tile) {
                terrain_set(edit.terrain, key_of_tile(terrain_grid(edit.terrain), edit.layer, x, y),
                            tile);
            }
        }
    }
    free(edit.results);
    return done;
}

bool terrain_edit(Terrain *terrain, Layer layer, Rect area, RunEditor *edit, void *context,
                  Error *error) {
    return edit_in_turn(&(Edit){terrain, layer, area, edit, .context = context}, error);
}

bool terrain_edit_in_parallel(Terrain *terrain, Layer layer, Rect area, RunEditor *edit,
                              void *context, Progress *progress, Error *error) {
    return edit_in_parallel((Edit){terrain, layer, area, edit, .context = context}, progress,
                            error);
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
    Edit edit = {terrain, layer, area, copy_run, &patch, .overwrites = true};
    return edit_in_parallel(edit, NULL, error);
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
