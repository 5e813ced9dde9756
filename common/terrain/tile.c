#include "common/terrain/tile.h"

#include "common/base/memory.h"
#include "common/base/vector.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static Tile *tile_new(int width, int height, TileSummary summary) {
    Tile *tile = memory_new(1, sizeof *tile);
    tile->width = width;
    tile->height = height;
    tile->summary = summary;
    atomic_init(&tile->references, 1);
    return tile;
}

enum {
    MAX_PACKED_SIZE = 1 << 30
};

static size_t size_of(const Tile *tile) {
    return tile_is_packed(tile) ? (size_t)tile->width
                                : sizeof(int32_t) * tile->width * tile->height;
}

static uint64_t hash_samples(const int32_t *samples, int count) {
    return XXH3_64bits(samples, count * sizeof *samples);
}

VECTORISED static TileSummary summarise(const int32_t *samples, int count) {
    // One less than a void wraps round to the largest number, which leaves voids out of the minimum
    // in a form that vectorises.
    int32_t below_min = INT32_MAX;
    int32_t max = SAMPLE_VOID;
    int64_t sum = 0;
    int voids = 0;
    for (int i = 0; i < count; i++) {
        below_min = int_min(below_min, (int32_t)((uint32_t)samples[i] - 1));
        max = int_max(max, samples[i]);
        sum += samples[i];
        voids += samples[i] == SAMPLE_VOID;
    }
    return (TileSummary){
        .min = voids == count ? INT32_MAX : below_min + 1,
        .max = max,
        .sum = sum - (int64_t)voids * SAMPLE_VOID,
        .voids = voids,
    };
}

TileSummary tile_summary_of(const int32_t *samples, int count) {
    return summarise(samples, count);
}

Tile *tile_constant(int width, int height, int32_t value) {
    TileSummary summary = summarise(&value, 1);
    summary.sum *= width * height;
    summary.voids *= width * height;
    summary.hash = hash_samples(&value, 1);
    return tile_new(width, height, summary);
}

Tile *tile_adopt(int width, int height, int32_t *samples) {
    Tile *tile = tile_new(width, height, summarise(samples, width * height));
    int32_t value;
    if (tile_is_constant(tile, &value)) {
        tile->summary.hash = hash_samples(&value, 1);
        free(samples);
    } else {
        tile->summary.hash = hash_samples(samples, width * height);
        atomic_init(&tile->samples, samples);
    }
    return tile;
}

Tile *tile_packed(const uint8_t *bytes, int size, int object_count, uint64_t content_hash) {
    TileSummary summary = {.min = size, .max = object_count, .sum = (int64_t)content_hash};
    Tile *tile = tile_new(size, 0, summary);
    if (size > 0) {
        tile->summary.hash = XXH3_64bits(bytes, size);
        atomic_init(&tile->samples, memory_copy(bytes, size));
    }
    return tile;
}

Tile *tile_deferred(int width, int height, TileSummary summary, TileSource *source, int64_t id) {
    Tile *tile = tile_new(width, height, summary);
    tile->source = source;
    tile->source_id = id;
    return tile;
}

bool tile_is_plausible(const Tile *tile) {
    const TileSummary *summary = &tile->summary;
    if (tile_is_packed(tile)) {
        return summary->max >= 0 && summary->max <= tile->width && tile->width <= MAX_PACKED_SIZE &&
               (tile->width > 0 || (summary->hash == 0 && summary->sum == 0));
    }
    int64_t ground = (int64_t)tile->width * tile->height - summary->voids;
    if (summary->voids < 0 || ground < 0 || summary->sum < ground * summary->min ||
        summary->sum > ground * summary->max) {
        return false;
    }
    int32_t value;
    return !tile_is_constant(tile, &value) || summary->hash == hash_samples(&value, 1);
}

Tile *tile_retain(Tile *tile) {
    atomic_fetch_add_explicit(&tile->references, 1, memory_order_relaxed);
    return tile;
}

void tile_release(Tile *tile) {
    if (tile && atomic_fetch_sub(&tile->references, 1) == 1) {
        free(atomic_load(&tile->samples));
        free(tile);
    }
}

bool tile_is_constant(const Tile *tile, int32_t *value) {
    const TileSummary *summary = &tile->summary;
    *value = summary->max;
    if (tile_is_packed(tile)) {
        return tile->width == 0;
    }
    return summary->voids == tile->width * tile->height ||
           (summary->voids == 0 && summary->min == summary->max);
}

static bool fetch(const Tile *tile, int32_t *samples, Error *error) {
    if (!tile->source->load(tile->source, tile->source_id, tile->width, tile->height, samples,
                            error)) {
        return false;
    }
    if (XXH3_64bits(samples, size_of(tile)) != tile->summary.hash) {
        return fail(error, ERROR_DAMAGED,
                    "the world file is damaged: tile %" PRId64 " does not match its hash",
                    tile->source_id);
    }
    return true;
}

bool tile_is_loaded(const Tile *tile) {
    int32_t value;
    return atomic_load(&tile->samples) || tile_is_constant(tile, &value);
}

bool tile_load(Tile *tile, Error *error) {
    if (tile_is_loaded(tile)) {
        return true;
    }
    int32_t *samples = memory_resize(NULL, size_of(tile), 1);
    bool fetched = fetch(tile, samples, error);
    // Another thread may have loaded it meanwhile.
    int32_t *none = NULL;
    if (!fetched || !atomic_compare_exchange_strong(&tile->samples, &none, samples)) {
        free(samples);
    }
    return fetched;
}

const int32_t *tile_samples(Tile *tile, int32_t scratch[TILE_AREA], Error *error) {
    int32_t value;
    if (!tile_is_constant(tile, &value)) {
        return tile_load(tile, error) ? atomic_load(&tile->samples) : NULL;
    }
    for (int i = 0, count = tile->width * tile->height; i < count; i++) {
        scratch[i] = value;
    }
    return scratch;
}
