// Adds vertices, triangles and simple solids to a shape. A zeroed Builder is empty.
#pragma once

#include "common/scenery/model.h"
#include "common/scenery/vec.h"

#include <stdbool.h>

typedef struct {
    SceneryShape shape; // the caller's to keep or free
    int vertex_room;
    int triangle_room;
} Builder;

// A cross-section of a tube.
typedef struct {
    Vec at;
    float radius;
    Tint tint;
} Ring;

static inline void pack_direction(Vec unit, int8_t packed[3]) {
    // Truncating a positive number rounds it down.
    packed[0] = (int8_t)((int)(unit.x * 127 + 128.5f) - 128);
    packed[1] = (int8_t)((int)(unit.y * 127 + 128.5f) - 128);
    packed[2] = (int8_t)((int)(unit.z * 127 + 128.5f) - 128);
}

static inline Vec unpack_direction(const int8_t packed[3]) {
    return vec_scale((Vec){packed[0], packed[1], packed[2]}, 1.0f / 127);
}

static inline void pack_tint(Tint tint, uint8_t packed[3]) {
    packed[0] = (uint8_t)lesser(greater(tint.x, 0), 255);
    packed[1] = (uint8_t)lesser(greater(tint.y, 0), 255);
    packed[2] = (uint8_t)lesser(greater(tint.z, 0), 255);
}

static inline Vec vec_of(const float parts[3]) {
    return (Vec){parts[0], parts[1], parts[2]};
}

static inline void vertex_dim(SceneryVertex *vertex, float brightness) {
    const uint8_t *colour = vertex->colour;
    pack_tint(vec_scale((Tint){colour[0], colour[1], colour[2]}, brightness), vertex->colour);
}

// Makes room for so many more.
void builder_reserve(Builder *builder, int vertices, int triangles);

// Returns its index.
static inline int builder_vertex(Builder *builder, Vec at, Vec normal, Tint tint) {
    if (builder->shape.vertex_count == builder->vertex_room) {
        builder_reserve(builder, 1, 0);
    }
    int index = builder->shape.vertex_count++;
    SceneryVertex *vertex = &builder->shape.vertices[index];
    vertex->position[0] = at.x;
    vertex->position[1] = at.y;
    vertex->position[2] = at.z;
    pack_direction(normal, vertex->normal);
    pack_tint(tint, vertex->colour);
    return index;
}

static inline void builder_triangle(Builder *builder, int a, int b, int c) {
    if (builder->shape.triangle_count == builder->triangle_room) {
        builder_reserve(builder, 0, 1);
    }
    uint32_t *indices = &builder->shape.indices[3 * builder->shape.triangle_count++];
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

// A flat, convex face, from its corners in anticlockwise order.
void builder_face(Builder *builder, const Vec *corners, int count, Tint tint);

// With no underside.
void builder_box(Builder *builder, Vec low, Vec high, Tint tint);

// Through two rings or more, with 3 to 16 sides. A last ring of no radius closes it in a point.
void builder_tube(Builder *builder, const Ring *rings, int count, int sides);

// Twenty triangles, shaded as a ball is.
void builder_bead(Builder *builder, Vec centre, float radius, Tint tint);

// A flower: a fan of `sides` triangles round a heart of another colour.
void builder_disc(Builder *builder, Ring rim, Vec normal, int sides, Tint heart);

// The level unit vector at `step` out of `steps` round a circle, from x towards z.
Vec heading_of(int step, int steps);

// Presses in any vertex that lies outside the extent's cylinder.
void shape_confine(SceneryShape *shape, SceneryExtent extent);
