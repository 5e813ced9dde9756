// Encoded scenery meshes, kept within a bound so that each is built once for everyone who looks.
// One thread at a time may use it.
#pragma once

#include "common/base/buffer.h"
#include "common/scenery/model.h"

typedef struct MeshCache MeshCache;

MeshCache *mesh_cache_new(size_t most_bytes);
void mesh_cache_free(MeshCache *cache);

// Appends the mesh, and builds it if it is not held. The longest unused make room for it.
void mesh_cache_append(MeshCache *cache, const SceneryRecipe *recipe, SceneryLevel level,
                       Buffer *out);

size_t mesh_cache_bytes(const MeshCache *cache);
