// Vectors, colours and chance, for models.
//
// Never draw from one generator twice in an expression or an initialiser: compilers differ in which
// draw they make first.
#pragma once

#include "common/base/numeric.h"

#include <math.h>

typedef struct {
    float x, y, z;
} Vec;

// Red, green and blue of sRGB, from 0 to 255.
typedef Vec Tint;

#define VEC_UP ((Vec){0, 1, 0})

// For vec_turn(): the 137.5 degrees at which leaves follow each other round a stem.
#define GOLDEN_TURN ((Vec){-0.7373689f, 0, 0.6754903f})

static inline float blend(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec vec_scale(Vec a, float factor) {
    return (Vec){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec vec_times(Vec a, Vec b) {
    return (Vec){a.x * b.x, a.y * b.y, a.z * b.z};
}

// from + distance * direction
static inline Vec vec_step(Vec from, Vec direction, float distance) {
    return vec_add(from, vec_scale(direction, distance));
}

static inline Vec vec_blend(Vec from, Vec to, float share) {
    return vec_step(from, vec_sub(to, from), share);
}

static inline float vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec vec_cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec_length(Vec a) {
    return sqrtf(vec_dot(a, a));
}

// Up, for a vector too short to have a direction.
static inline Vec vec_unit(Vec a) {
    float square = vec_dot(a, a);
    return square > 1e-24f ? vec_scale(a, 1 / sqrtf(square)) : VEC_UP;
}

// A unit vector at right angles to a unit vector; level, unless that is nearly upright.
static inline Vec vec_beside(Vec a) {
    return vec_unit(vec_cross(a, fabsf(a.y) < 0.99f ? VEC_UP : (Vec){0, 0, 1}));
}

// Turns a vector about the upright by the angle from x to `turn`, a level unit vector.
static inline Vec vec_turn(Vec a, Vec turn) {
    return (Vec){a.x * turn.x - a.z * turn.z, a.y, a.x * turn.z + a.z * turn.x};
}

static inline float random_between(uint64_t *random, float low, float high) {
    return blend(low, high, (float)(int32_t)(random_next(random) >> 40) * 0x1p-24f);
}

// Each part from -1 to 1.
static inline Vec random_vec(uint64_t *random) {
    uint64_t bits = random_next(random);
    Vec whole = {(float)(int32_t)(bits & 0xfffff), (float)(int32_t)(bits >> 20 & 0xfffff),
                 (float)(int32_t)(bits >> 44)};
    return vec_sub(vec_scale(whole, 0x1p-19f), (Vec){1, 1, 1});
}

// A level unit vector.
static inline Vec random_heading(uint64_t *random) {
    Vec any = random_vec(random);
    return vec_unit((Vec){any.x + 0x1p-21f, 0, any.z});
}
