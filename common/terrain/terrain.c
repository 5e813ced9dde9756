#include "common/terrain/terrain.h"

#include "common/base/memory.h"

#include <math.h>

enum {
    PAGE_KEYS = 64
};

// The tiles of consecutive keys. Pages are shared too, and copied on their first change, so that a
// snapshot of the largest world takes 1,000 references and not 66,000.
typedef struct {
    atomic_int references;
    Tile *tiles[PAGE_KEYS]; // NULL where there is no such key
} Page;

struct Terrain {
    Grid grid;
    uint64_t hash_sum; // of every key's hash_share()
    int page_count;
    Page *pages[];
};

static Page *page_new(void) {
    Page *page = memory_new(1, sizeof *page);
    atomic_init(&page->references, 1);
    return page;
}

static void page_release(Page *page) {
    if (atomic_fetch_sub(&page->references, 1) == 1) {
        for (int i = 0; i < PAGE_KEYS; i++) {
            tile_release(page->tiles[i]);
        }
        free(page);
    }
}

static Page *page_for_writing(Terrain *terrain, int index) {
    Page *shared = terrain->pages[index];
    if (atomic_load(&shared->references) == 1) {
        return shared;
    }
    Page *own = page_new();
    for (int i = 0; i < PAGE_KEYS; i++) {
        own->tiles[i] = shared->tiles[i] ? tile_retain(shared->tiles[i]) : NULL;
    }
    page_release(shared);
    terrain->pages[index] = own;
    return own;
}

// A default tile adds nothing, so that a layer added to Knoll changes no older world's hash.
static uint64_t hash_share(Key key, const Tile *tile) {
    if (key == SETTING_FLOOR || key == SETTING_CEILING) {
        return 0;
    }
    if (key_is_shelf(key)) {
        return (uint64_t)tile->summary.sum;
    }
    int32_t value;
    if (tile_is_constant(tile, &value) && value == (key == SETTING_WATER ? SAMPLE_VOID : 0)) {
        return 0;
    }
    // The shelves take up no numbers here.
    int number = key < FIRST_TILE_KEY ? key : key - SHELF_COUNT;
    return mix64(tile->summary.hash + mix64((uint64_t)number));
}

static size_t terrain_size(int page_count) {
    return sizeof(Terrain) + page_count * sizeof(Page *);
}

static void fill_with_default_tiles(Terrain *terrain) {
    Tile *last = NULL;
    for (Key key = FIRST_SHELF_KEY; key < FIRST_TILE_KEY; key++) {
        last = last ? tile_retain(last) : tile_packed(NULL, 0, 0, 0);
        terrain->pages[key / PAGE_KEYS]->tiles[key % PAGE_KEYS] = last;
    }
    for (Key key = FIRST_TILE_KEY; key < key_limit(&terrain->grid); key++) {
        Rect area = key_area(&terrain->grid, key);
        bool fits = last->width == rect_width(area) && last->height == rect_height(area);
        last = fits ? tile_retain(last) : tile_constant(rect_width(area), rect_height(area), 0);
        terrain->pages[key / PAGE_KEYS]->tiles[key % PAGE_KEYS] = last;
    }
}

Terrain *terrain_new(const Grid *grid) {
    int page_count = (key_limit(grid) + PAGE_KEYS - 1) / PAGE_KEYS;
    Terrain *terrain = memory_new(1, terrain_size(page_count));
    terrain->grid = *grid;
    terrain->page_count = page_count;
    terrain->pages[0] = page_new();
    for (int i = 1; i < page_count; i++) {
        terrain->pages[i] = page_new();
    }
    Tile **settings = terrain->pages[0]->tiles;
    settings[SETTING_FLOOR] = tile_constant(1, 1, grid_sample(grid, -DEFAULT_BOUND));
    settings[SETTING_CEILING] = tile_constant(1, 1, grid_sample(grid, DEFAULT_BOUND));
    settings[SETTING_WATER] = tile_constant(1, 1, SAMPLE_VOID);
    fill_with_default_tiles(terrain);
    return terrain;
}

Terrain *terrain_copy(const Terrain *terrain) {
    for (int i = 0; i < terrain->page_count; i++) {
        atomic_fetch_add_explicit(&terrain->pages[i]->references, 1, memory_order_relaxed);
    }
    return memory_copy(terrain, terrain_size(terrain->page_count));
}

void terrain_free(Terrain *terrain) {
    if (terrain) {
        for (int i = 0; i < terrain->page_count; i++) {
            page_release(terrain->pages[i]);
        }
        free(terrain);
    }
}

const Grid *terrain_grid(const Terrain *terrain) {
    return &terrain->grid;
}

Tile *terrain_get(const Terrain *terrain, Key key) {
    return terrain->pages[key / PAGE_KEYS]->tiles[key % PAGE_KEYS];
}

Tile *terrain_tile(const Terrain *terrain, Layer layer, int tile_x, int tile_y) {
    return terrain_get(terrain, key_of_tile(&terrain->grid, layer, tile_x, tile_y));
}

void terrain_set(Terrain *terrain, Key key, Tile *tile) {
    if (tile_equal(terrain_get(terrain, key), tile)) {
        tile_release(tile);
        return;
    }
    Tile **slot = &page_for_writing(terrain, key / PAGE_KEYS)->tiles[key % PAGE_KEYS];
    terrain->hash_sum += hash_share(key, tile) - hash_share(key, *slot);
    tile_release(*slot);
    *slot = tile;
}

int32_t terrain_setting(const Terrain *terrain, Setting setting) {
    return terrain_get(terrain, (Key)setting)->summary.max;
}

void terrain_set_setting(Terrain *terrain, Setting setting, int32_t value) {
    terrain_set(terrain, (Key)setting, tile_constant(1, 1, value));
}

uint64_t terrain_hash(const Terrain *terrain) {
    const Grid *grid = &terrain->grid;
    uint64_t shape = (uint64_t)grid->width << 32 | (uint64_t)grid->height << 8 | grid->step_bits;
    return mix64(mix64(shape) + terrain->hash_sum);
}

void terrain_differences(const Terrain *a, const Terrain *b, Bitset *keys) {
    for (int index = 0; index < a->page_count; index++) {
        const Page *ours = a->pages[index];
        const Page *theirs = b->pages[index];
        for (int i = 0; ours != theirs && i < PAGE_KEYS; i++) {
            if (ours->tiles[i] && !tile_equal(ours->tiles[i], theirs->tiles[i])) {
                bitset_add(keys, index * PAGE_KEYS + i);
            }
        }
    }
}

HeightStats terrain_height_stats(const Terrain *terrain) {
    const Grid *grid = &terrain->grid;
    TileSummary all = {.min = INT32_MAX, .max = SAMPLE_VOID};
    Key first = key_of_tile(grid, LAYER_HEIGHT, 0, 0);
    Key end = first + (int)rect_area(tiles_covering(grid_area(grid)));
    for (Key key = first; key < end; key++) {
        const TileSummary *summary = &terrain_get(terrain, key)->summary;
        all.min = int_min(all.min, summary->min);
        all.max = int_max(all.max, summary->max);
        all.sum += summary->sum;
        all.voids += summary->voids;
    }
    int64_t ground = rect_area(grid_area(grid)) - all.voids;
    if (ground == 0) {
        return (HeightStats){.min = NAN, .max = NAN, .mean = NAN, .voids = all.voids};
    }
    return (HeightStats){
        .min = grid_metres(grid, all.min),
        .max = grid_metres(grid, all.max),
        .mean = grid_metres(grid, (double)all.sum / (double)ground),
        .voids = all.voids,
    };
}
