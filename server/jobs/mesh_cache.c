#include "server/jobs/mesh_cache.h"

#include "common/base/memory.h"
#include "proto/scenery_mesh.h"

#include <string.h>
#include <sys/queue.h>

// Few enough that searching them all costs less than building one.
enum {
    MOST_MESHES = 4096
};

typedef struct Held {
    TAILQ_ENTRY(Held) link;
    uint64_t recipe_hash;
    SceneryLevel level;
    size_t size;
    uint8_t bytes[];
} Held;

struct MeshCache {
    TAILQ_HEAD(, Held) held; // the longest unused first
    int count;
    size_t bytes, most_bytes;
};

MeshCache *mesh_cache_new(size_t most_bytes) {
    MeshCache *cache = memory_new(1, sizeof *cache);
    TAILQ_INIT(&cache->held);
    cache->most_bytes = most_bytes;
    return cache;
}

static void trim(MeshCache *cache, size_t most_bytes) {
    Held *oldest = TAILQ_FIRST(&cache->held);
    while (oldest && (cache->bytes > most_bytes || cache->count > MOST_MESHES)) {
        Held *next = TAILQ_NEXT(oldest, link);
        TAILQ_REMOVE(&cache->held, oldest, link);
        cache->bytes -= oldest->size;
        cache->count--;
        free(oldest);
        oldest = next;
    }
}

void mesh_cache_free(MeshCache *cache) {
    trim(cache, 0);
    free(cache);
}

static void keep(MeshCache *cache, const Held *about, const uint8_t *bytes) {
    Held *held = memory_new(1, sizeof *held + about->size);
    *held = *about;
    memcpy(held->bytes, bytes, about->size);
    TAILQ_INSERT_TAIL(&cache->held, held, link);
    cache->bytes += about->size;
    cache->count++;
    trim(cache, cache->most_bytes);
}

void mesh_cache_append(MeshCache *cache, const SceneryRecipe *recipe, SceneryLevel level,
                       Buffer *out) {
    uint64_t hash = scenery_recipe_hash(recipe);
    Held *held;
    TAILQ_FOREACH(held, &cache->held, link) {
        if (held->recipe_hash == hash && held->level == level) {
            TAILQ_REMOVE(&cache->held, held, link);
            TAILQ_INSERT_TAIL(&cache->held, held, link);
            buffer_append(out, held->bytes, held->size);
            return;
        }
    }
    size_t start = out->size;
    SceneryMesh mesh = scenery_build(recipe, level);
    scenery_mesh_encode(&mesh, out);
    scenery_mesh_free(&mesh);
    keep(cache, &(Held){.recipe_hash = hash, .level = level, .size = out->size - start},
         out->bytes + start);
}

size_t mesh_cache_bytes(const MeshCache *cache) {
    return cache->bytes;
}
