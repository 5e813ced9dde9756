// A world's content at one moment: a tile for every key.
//
// Copies share their tiles, so a copy is cheap and serves as a snapshot. Any number of threads may
// read or copy a Terrain that nobody is changing. To read and write samples, see samples.h.
#pragma once

#include "common/base/bitset.h"
#include "common/terrain/key.h"
#include "common/terrain/tile.h"

// The height bounds of a new world, up and down. Metres.
#define DEFAULT_BOUND 20000.0

typedef struct Terrain Terrain;

// Flat at height 0, dry, and with the default bounds.
Terrain *terrain_new(const Grid *grid);

Terrain *terrain_copy(const Terrain *terrain);

// Takes NULL too.
void terrain_free(Terrain *terrain);

const Grid *terrain_grid(const Terrain *terrain);

// Lent until the key is next set.
Tile *terrain_get(const Terrain *terrain, Key key);
Tile *terrain_tile(const Terrain *terrain, Layer layer, int tile_x, int tile_y);

// Takes over the reference. If the tile equals the one that is there, that one stays.
void terrain_set(Terrain *terrain, Key key, Tile *tile);

int32_t terrain_setting(const Terrain *terrain, Setting setting);
void terrain_set_setting(Terrain *terrain, Setting setting, int32_t value);

// Of the size, the layers, the water and the scenery; not of the bounds. Equal content gives an
// equal hash, however it came about.
uint64_t terrain_hash(const Terrain *terrain);

// Adds to `keys` those whose tiles differ between two terrains of one grid.
void terrain_differences(const Terrain *a, const Terrain *b, Bitset *keys);

typedef struct {
    double min, max, mean; // metres; NAN if all is void
    int64_t voids;
} HeightStats;

// Loads no tile.
HeightStats terrain_height_stats(const Terrain *terrain);
