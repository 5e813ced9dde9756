#include "common/scenery/builder.h"

#include "common/base/angle.h"
#include "common/base/memory.h"

enum {
    MOST_SIDES = 16
};

void builder_reserve(Builder *builder, int vertices, int triangles) {
    SceneryShape *shape = &builder->shape;
    if (shape->vertex_count + vertices > builder->vertex_room) {
        builder->vertex_room = 2 * shape->vertex_count + vertices;
        shape->vertices =
            memory_resize(shape->vertices, builder->vertex_room, sizeof *shape->vertices);
    }
    if (shape->triangle_count + triangles > builder->triangle_room) {
        builder->triangle_room = 2 * shape->triangle_count + triangles;
        shape->indices =
            memory_resize(shape->indices, builder->triangle_room, 3 * sizeof *shape->indices);
    }
}

Vec heading_of(int step, int steps) {
    double degrees = 360.0 * step / steps;
    return (Vec){(float)cosine_of_degrees(degrees), 0, (float)sine_of_degrees(degrees)};
}

void builder_face(Builder *builder, const Vec *corners, int count, Tint tint) {
    Vec normal =
        vec_unit(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    int first = builder->shape.vertex_count;
    for (int i = 0; i < count; i++) {
        builder_vertex(builder, corners[i], normal, tint);
    }
    for (int i = 2; i < count; i++) {
        builder_triangle(builder, first, first + i - 1, first + i);
    }
}

void builder_box(Builder *builder, Vec low, Vec high, Tint tint) {
    Vec top[4] = {{low.x, high.y, high.z}, high, {high.x, high.y, low.z}, {low.x, high.y, low.z}};
    builder_face(builder, top, 4, tint);
    for (int i = 0; i < 4; i++) {
        Vec left = top[i];
        Vec right = top[(i + 1) % 4];
        Vec side[4] = {{left.x, low.y, left.z}, {right.x, low.y, right.z}, right, left};
        builder_face(builder, side, 4, tint);
    }
}

// The corners of a regular polygon. Triangles are by far the commonest, so they take a short cut.
static void fill_circle(Vec *circle, int sides) {
    Vec step = sides == 3 ? (Vec){-0.5f, 0, 0.8660254f} : heading_of(1, sides);
    circle[0] = (Vec){1, 0, 0};
    for (int i = 1; i < sides; i++) {
        circle[i] = vec_turn(circle[i - 1], step);
    }
}

// Joins the ring of vertices at `first` to the ring, or the point, after it.
static void join_rings(Builder *builder, int first, int sides, bool to_point) {
    for (int i = 0, before = sides - 1; i < sides; before = i++) {
        builder_triangle(builder, first + before, first + i, first + sides + (to_point ? 0 : i));
        if (!to_point) {
            builder_triangle(builder, first + before, first + sides + i, first + sides + before);
        }
    }
}

void builder_tube(Builder *builder, const Ring *rings, int count, int sides) {
    Vec circle[MOST_SIDES];
    fill_circle(circle, sides);
    Vec side = {0};
    for (int i = 0; i < count; i++) {
        const Ring *ring = &rings[i];
        Vec axis = vec_unit(vec_sub(ring[i + 1 < count].at, ring[-(i > 0)].at));
        // Carrying the side from ring to ring keeps the tube from twisting.
        side = i == 0 ? vec_beside(axis) : vec_unit(vec_step(side, axis, -vec_dot(side, axis)));
        Vec other = vec_cross(axis, side);
        bool is_point = i == count - 1 && ring->radius == 0;
        int first = builder->shape.vertex_count;
        for (int j = 0; j < (is_point ? 1 : sides); j++) {
            Vec out = vec_step(vec_scale(side, circle[j].x), other, circle[j].z);
            builder_vertex(builder, vec_step(ring->at, out, ring->radius),
                           is_point ? axis : vec_unit(out), ring->tint);
        }
        if (i > 0) {
            join_rings(builder, first - sides, sides, is_point);
        }
    }
}

void builder_bead(Builder *builder, Vec centre, float radius, Tint tint) {
    // An icosahedron: two poles, and a belt of corners that lie by turns above and below.
    enum {
        BELT = 10
    };
    int belt = builder->shape.vertex_count;
    Vec corner = {0.8944272f, 0.4472136f, 0};
    for (int i = 0; i < BELT; i++) {
        builder_vertex(builder, vec_step(centre, corner, radius), corner, tint);
        corner = vec_turn((Vec){corner.x, -corner.y, corner.z}, (Vec){0.809017f, 0, 0.5877853f});
    }
    int top = builder_vertex(builder, vec_step(centre, VEC_UP, radius), VEC_UP, tint);
    int bottom = builder_vertex(builder, vec_step(centre, VEC_UP, -radius), (Vec){0, -1, 0}, tint);
    for (int i = 0; i < BELT; i++) {
        int left = belt + (i % 2 ? i + 2 : i) % BELT;
        int right = belt + (i % 2 ? i : i + 2) % BELT;
        builder_triangle(builder, left, right, belt + (i + 1) % BELT);
        builder_triangle(builder, right, left, i % 2 ? bottom : top);
    }
}

void builder_disc(Builder *builder, Ring rim, Vec normal, int sides, Tint heart) {
    Vec circle[MOST_SIDES];
    fill_circle(circle, sides);
    Vec side = vec_beside(normal);
    Vec other = vec_cross(normal, side);
    int first = builder->shape.vertex_count;
    for (int i = 0; i < sides; i++) {
        Vec out = vec_step(vec_scale(side, circle[i].x), other, circle[i].z);
        builder_vertex(builder, vec_step(rim.at, out, rim.radius), normal, rim.tint);
    }
    builder_vertex(builder, rim.at, normal, heart);
    join_rings(builder, first, sides, true);
}

void shape_confine(SceneryShape *shape, SceneryExtent extent) {
    float radius = 0.9999f * (float)extent.radius;
    for (int i = 0; i < shape->vertex_count; i++) {
        float *at = shape->vertices[i].position;
        float square = at[0] * at[0] + at[2] * at[2];
        if (square > radius * radius) {
            at[0] *= radius / sqrtf(square);
            at[2] *= radius / sqrtf(square);
        }
        at[1] = lesser(greater(at[1], (float)extent.bottom), (float)extent.top);
    }
}
