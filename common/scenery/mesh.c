#include "common/scenery/mesh.h"

#include "common/base/memory.h"
#include "common/scenery/builder.h"

#include <string.h>
#include <xxhash.h>

void scenery_shape_free(SceneryShape *shape) {
    free(shape->vertices);
    free(shape->indices);
    *shape = (SceneryShape){0};
}

void scenery_mesh_free(SceneryMesh *mesh) {
    scenery_shape_free(&mesh->solid);
    scenery_shape_free(&mesh->element);
    free(mesh->leaves);
    *mesh = (SceneryMesh){0};
}

int scenery_mesh_triangles(const SceneryMesh *mesh) {
    return mesh->solid.triangle_count + mesh->leaf_count * mesh->element.triangle_count;
}

static void place_vertices(const SceneryShape *element, SceneryLeaf leaf,
                           SceneryVertex *restrict placed) {
    Vec across = unpack_direction(leaf.across);
    Vec along = unpack_direction(leaf.along);
    Vec face = vec_scale(vec_cross(across, along), leaf.size);
    across = vec_scale(across, leaf.size);
    along = vec_scale(along, leaf.size);
    for (int i = 0; i < element->vertex_count; i++) {
        const SceneryVertex *own = &element->vertices[i];
        Vec at = vec_step(vec_of(leaf.at), across, own->position[0]);
        at = vec_step(vec_step(at, along, own->position[1]), face, own->position[2]);
        memcpy(placed[i].position, &at, sizeof placed[i].position);
        memcpy(placed[i].normal, leaf.normal, sizeof leaf.normal);
        for (int part = 0; part < 3; part++) {
            placed[i].colour[part] =
                (uint8_t)((unsigned)leaf.colour[part] * own->colour[part] / 255);
        }
    }
}

static void shift_indices(const SceneryShape *shape, uint32_t by, uint32_t *restrict shifted) {
    for (int i = 0; i < 3 * shape->triangle_count; i++) {
        shifted[i] = shape->indices[i] + by;
    }
}

SceneryShape scenery_mesh_flatten(const SceneryMesh *mesh) {
    const SceneryShape *element = &mesh->element;
    Builder builder = {0};
    builder_reserve(&builder, mesh->solid.vertex_count + mesh->leaf_count * element->vertex_count,
                    scenery_mesh_triangles(mesh));
    SceneryShape flat = builder.shape;
    for (int i = 0; i < mesh->solid.vertex_count; i++) {
        flat.vertices[flat.vertex_count++] = mesh->solid.vertices[i];
    }
    shift_indices(&mesh->solid, 0, flat.indices);
    flat.triangle_count = mesh->solid.triangle_count;
    for (int i = 0; i < mesh->leaf_count; i++) {
        place_vertices(element, mesh->leaves[i], &flat.vertices[flat.vertex_count]);
        shift_indices(element, flat.vertex_count, &flat.indices[3 * flat.triangle_count]);
        flat.vertex_count += element->vertex_count;
        flat.triangle_count += element->triangle_count;
    }
    return flat;
}

static uint64_t hash_shape(const SceneryShape *shape, uint64_t hash) {
    for (int i = 0; i < shape->vertex_count; i++) {
        // Not the padding at its end.
        size_t size = offsetof(SceneryVertex, colour) + sizeof shape->vertices->colour;
        hash = XXH3_64bits_withSeed(&shape->vertices[i], size, hash);
    }
    return XXH3_64bits_withSeed(shape->indices, 3 * sizeof(uint32_t) * shape->triangle_count, hash);
}

uint64_t scenery_mesh_hash(const SceneryMesh *mesh) {
    _Static_assert(sizeof(SceneryLeaf) == 28, "a leaf has no padding");
    uint64_t hash = hash_shape(&mesh->element, hash_shape(&mesh->solid, 0));
    return XXH3_64bits_withSeed(mesh->leaves, mesh->leaf_count * sizeof *mesh->leaves, hash);
}
