// A key names one piece of a world that history tracks on its own: a setting, a shelf of
// scenery, or a tile of a layer.
// Keys are stored in world files, so settings and layers are only ever appended to their lists.
#pragma once

#include "common/terrain/grid.h"

typedef int Key;

// Each is one sample. Their keys are these numbers.
typedef enum {
    SETTING_FLOOR,   // the lowest height allowed
    SETTING_CEILING, // the highest
    SETTING_WATER,   // the water's level, or SAMPLE_VOID in a dry world
    SETTING_COUNT,
} Setting;

typedef enum {
    LAYER_HEIGHT,
    LAYER_PAINT_A, // see material.h
    LAYER_PAINT_B,
    LAYER_TRODDEN, // see common/ops/trodden.h
    LAYER_COUNT,
} Layer;

// Those before this are all that it takes to draw the ground.
enum {
    DRAWN_LAYERS = LAYER_TRODDEN
};

extern const char *const layer_names[LAYER_COUNT];

enum {
    FIRST_SHELF_KEY = 64, // the keys between the last setting and this are kept for more settings
    SHELF_COUNT = 512,    // see common/scenery/shelf.h
    SHELVES_PER_AISLE = SHELF_COUNT / 64,
    FIRST_TILE_KEY = FIRST_SHELF_KEY + SHELF_COUNT,
};

static inline bool key_is_shelf(int64_t key) {
    return key >= FIRST_SHELF_KEY && key < FIRST_TILE_KEY;
}

typedef struct {
    Layer layer;
    int x, y; // in tiles
} TilePlace;

// Keys lie below this.
int key_limit(const Grid *grid);

bool key_exists(const Grid *grid, int64_t key);

// The key after this one; key_limit() after the last.
static inline Key key_next(Key key) {
    return key + 1 == SETTING_COUNT ? FIRST_SHELF_KEY : key + 1;
}

Key key_of_tile(const Grid *grid, Layer layer, int tile_x, int tile_y);
TilePlace key_place(const Grid *grid, Key tile_key);

// The samples under a key; for a setting or a shelf, a single one at the origin.
Rect key_area(const Grid *grid, Key key);
