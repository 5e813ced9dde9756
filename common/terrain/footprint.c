#include "common/terrain/footprint.h"

Region region_of_samples(Layer layer, Rect samples) {
    return (Region){.samples = samples, .layers = 1u << layer};
}

Region region_union(Region a, Region b) {
    return (Region){
        .samples = rect_union(a.samples, b.samples),
        .layers = a.layers | b.layers,
        .settings = a.settings | b.settings,
        .aisles = a.aisles | b.aisles,
    };
}

// Calls `visit` for each key, until it returns true; returns whether it did.
static bool find_key(const Region *region, const Grid *grid, bool (*visit)(void *, Key),
                     void *context) {
    for (Key key = 0; key < SETTING_COUNT; key++) {
        if (region->settings >> key & 1 && visit(context, key)) {
            return true;
        }
    }
    for (int shelf = 0; region->aisles && shelf < SHELF_COUNT; shelf++) {
        if (region->aisles >> shelf / SHELVES_PER_AISLE & 1 &&
            visit(context, FIRST_SHELF_KEY + shelf)) {
            return true;
        }
    }
    Rect tiles = tiles_covering(region->samples);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (int y = tiles.y0; region->layers >> layer & 1 && y < tiles.y1; y++) {
            Key row = key_of_tile(grid, layer, 0, y);
            for (int x = tiles.x0; x < tiles.x1; x++) {
                if (visit(context, row + x)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool add_key(void *keys, Key key) {
    bitset_add(keys, key);
    return false;
}

static bool has_key(void *keys, Key key) {
    return bitset_has(keys, key);
}

void region_add_to(const Region *region, const Grid *grid, Bitset *keys) {
    find_key(region, grid, add_key, keys);
}

bool region_meets(const Region *region, const Grid *grid, const Bitset *keys) {
    return find_key(region, grid, has_key, (void *)keys);
}
