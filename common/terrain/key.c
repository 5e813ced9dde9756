#include "common/terrain/key.h"

const char *const layer_names[LAYER_COUNT] = {
    [LAYER_HEIGHT] = "height",
    [LAYER_PAINT_A] = "paint_a",
    [LAYER_PAINT_B] = "paint_b",
    [LAYER_TRODDEN] = "trodden",
};

int key_limit(const Grid *grid) {
    return FIRST_TILE_KEY + LAYER_COUNT * (int)rect_area(tiles_covering(grid_area(grid)));
}

bool key_exists(const Grid *grid, int64_t key) {
    return (key >= 0 && key < SETTING_COUNT) || (key >= FIRST_SHELF_KEY && key < key_limit(grid));
}

Key key_of_tile(const Grid *grid, Layer layer, int tile_x, int tile_y) {
    Rect tiles = tiles_covering(grid_area(grid));
    return FIRST_TILE_KEY + ((int)layer * tiles.y1 + tile_y) * tiles.x1 + tile_x;
}

TilePlace key_place(const Grid *grid, Key tile_key) {
    int across = (grid->width + TILE_SIDE - 1) / TILE_SIDE;
    int down = (grid->height + TILE_SIDE - 1) / TILE_SIDE;
    int index = tile_key - FIRST_TILE_KEY;
    int row = index / across;
    return (TilePlace){.layer = (Layer)(row / down), .x = index % across, .y = row % down};
}

Rect key_area(const Grid *grid, Key key) {
    if (key < FIRST_TILE_KEY) {
        return (Rect){0, 0, 1, 1};
    }
    TilePlace place = key_place(grid, key);
    return grid_tile_area(grid, place.x, place.y);
}
