// Up to 64x64 samples, row by row with no padding. A tile never changes, so snapshots and threads
// share it freely; each holder has one reference.
//
// A packed tile holds bytes in place of samples: a shelf of scenery. Its height is 0, and its width
// is their number. Its summary has that number in `min`, the count of objects in `max`, and in
// `sum` what it adds to the world's hash.
#pragma once

#include "common/terrain/grid.h"

#include <stdatomic.h>

// What is known of a tile without loading it.
typedef struct {
    uint64_t hash;
    int32_t min, max; // of the ground; min > max if all is void
    int64_t sum;
    int voids;
} TileSummary;

// All but the hash, of any number of samples.
TileSummary tile_summary_of(const int32_t *samples, int count);

// Where tiles that are not in memory yet come from. `load` is called from any thread.
typedef struct TileSource TileSource;
struct TileSource {
    bool (*load)(TileSource *source, int64_t id, int width, int height, int32_t *samples,
                 Error *error);
};

typedef struct {
    int width, height;
    TileSummary summary;
    // The rest is private.
    atomic_int references;
    _Atomic(int32_t *) samples; // NULL in a constant tile, and in one not loaded yet
    TileSource *source;
    int64_t source_id;
} Tile;

Tile *tile_constant(int width, int height, int32_t value);

// Takes over `samples`, which come from memory_new() or the like.
Tile *tile_adopt(int width, int height, int32_t *samples);

// Copies the bytes.
Tile *tile_packed(const uint8_t *bytes, int size, int object_count, uint64_t content_hash);

static inline bool tile_is_packed(const Tile *tile) {
    return tile->height == 0;
}

// Of a packed tile that has been loaded; NULL if it is empty.
static inline const uint8_t *tile_bytes(const Tile *tile) {
    return (const uint8_t *)atomic_load(&tile->samples);
}

// A tile that loads when it is first read. The source must outlive its last reader.
Tile *tile_deferred(int width, int height, TileSummary summary, TileSource *source, int64_t id);

// Whether a summary that came from a file can be true, as far as that shows without loading.
bool tile_is_plausible(const Tile *tile);

Tile *tile_retain(Tile *tile);

// Takes NULL too.
void tile_release(Tile *tile);

static inline bool tile_equal(const Tile *a, const Tile *b) {
    return a == b || a->summary.hash == b->summary.hash;
}

// Whether all its samples are the same; if so they take no memory, and this is their value.
// An empty packed tile counts as constant.
bool tile_is_constant(const Tile *tile, int32_t *value);

// The samples, good while the tile is held. Those of a constant tile are written into `scratch`.
// NULL if they cannot be loaded.
const int32_t *tile_samples(Tile *tile, int32_t scratch[TILE_AREA], Error *error);

bool tile_is_loaded(const Tile *tile);

// Brings the samples into memory now, after which reading cannot fail and needs no source.
bool tile_load(Tile *tile, Error *error);
