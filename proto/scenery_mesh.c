#include "proto/scenery_mesh.h"

#include "common/base/varint.h"

#include <math.h>

// Rounds numbers from `low` up to 16-bit counts of `step`.
typedef struct {
    float low, step;
} Ruler;

// Floats that lie `stride` bytes apart, as one field does in an array of structs.
typedef struct {
    const void *items;
    size_t offset, stride;
    int count;
} Column;

#define COLUMN(Item, field, its_items, its_count)                                                  \
    (Column) {                                                                                     \
        (its_items), offsetof(Item, field), sizeof(Item), (its_count)                              \
    }

static float column_at(Column column, int index) {
    const uint8_t *item = (const uint8_t *)column.items + (size_t)index * column.stride;
    return *(const float *)(item + column.offset);
}

static Ruler ruler_for(Column column) {
    float low = column.count > 0 ? column_at(column, 0) : 0;
    float high = low;
    for (int i = 1; i < column.count; i++) {
        low = fminf(low, column_at(column, i));
        high = fmaxf(high, column_at(column, i));
    }
    return (Ruler){low, (high - low) / UINT16_MAX};
}

static void put_column(Buffer *out, Column column) {
    Ruler ruler = ruler_for(column);
    buffer_append(out, &ruler, sizeof ruler);
    for (int i = 0; i < column.count; i++) {
        float steps = ruler.step > 0 ? (column_at(column, i) - ruler.low) / ruler.step : 0;
        uint16_t rounded = (uint16_t)fminf(steps + 0.5F, UINT16_MAX);
        buffer_append(out, &rounded, sizeof rounded);
    }
}

static void put_points(Buffer *out, Column x) {
    for (int axis = 0; axis < 3; axis++, x.offset += sizeof(float)) {
        put_column(out, x);
    }
}

static void put_shape(Buffer *out, const SceneryShape *shape) {
    varint_put(out, (uint32_t)shape->vertex_count);
    varint_put(out, (uint32_t)shape->triangle_count);
    put_points(out, COLUMN(SceneryVertex, position, shape->vertices, shape->vertex_count));
    for (int i = 0; i < shape->vertex_count; i++) {
        buffer_append(out, shape->vertices[i].normal, 3);
        buffer_append(out, shape->vertices[i].colour, 3);
    }
    int64_t last = 0;
    for (int i = 0; i < 3 * shape->triangle_count; i++) {
        uint32_t index = shape->indices[i];
        varint_put_signed(out, index - last);
        last = index;
    }
}

static void put_leaves(Buffer *out, const SceneryLeaf *leaves, int count) {
    varint_put(out, (uint32_t)count);
    put_points(out, COLUMN(SceneryLeaf, at, leaves, count));
    put_column(out, COLUMN(SceneryLeaf, size, leaves, count));
    for (int i = 0; i < count; i++) {
        buffer_append(out, leaves[i].across, 3);
        buffer_append(out, leaves[i].along, 3);
        buffer_append(out, leaves[i].normal, 3);
        buffer_append(out, leaves[i].colour, 3);
    }
}

void scenery_mesh_encode(const SceneryMesh *mesh, Buffer *out) {
    buffer_append(out, &(uint8_t){SCENERY_MESH_FORMAT}, 1);
    put_shape(out, &mesh->solid);
    put_shape(out, &mesh->element);
    put_leaves(out, mesh->leaves, mesh->leaf_count);
}
