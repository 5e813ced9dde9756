// The shape of a shoe's sole. Lengths are shares of its own: `along` runs from -0.5 at the heel to
// 0.5 at the toe, and `across` from its middle toward the wearer's right.
#pragma once

#include "common/base/rect.h"
#include "common/base/vector.h"

#include <math.h>

// No part of it lies farther to either side.
#define SOLE_HALF_WIDTH 0.21f

typedef struct {
    float outside;       // how far beyond the outline; negative within it
    float along, across; // the way out: a unit vector
    float depth;         // 1 at the heel, and less under the arch and the toe
    float groove;        // 1 in a groove of the tread, and 0 on a lug
} SolePoint;

// Clamps from 0 to `most`. Such floats are ordered as their bits are, and comparing those leaves no
// branch that would keep a loop from vectorising.
static INLINED float up_to(float most, float value) {
    union {
        float real;
        int32_t bits;
    } limit = {most}, result = {value};
    result.bits = int_min(int_max(result.bits, 0), limit.bits);
    return result.real;
}

// Rises smoothly from 0 at `from` to 1 at `to`.
static INLINED float ease(float from, float to, float value) {
    float share = up_to(1, (value - from) * (1 / (to - from)));
    return share * share * (3 - 2 * share);
}

// Chevrons, which point to the toe.
static INLINED float sole_groove(float along, float across) {
    const float per_length = 11;
    float phase = up_to(100, (along + 0.55f * fabsf(across) + 1) * per_length);
    return ease(0.2f, 0.36f, fabsf(phase - (float)(int)phase - 0.5f));
}

// The outline lies at a varying distance from a spine. `hand` is -1 for a left shoe, 1 for a right
// one, and 0 for one that fits either foot.
static INLINED SolePoint sole_at(float along, float across, float hand) {
    const float heel = -0.365f;
    const float toe = 0.29f;
    float on_spine = heel + up_to(toe - heel, along - heel);
    float waist = ease(heel, -0.1f, on_spine) * ease(0.17f, -0.1f, on_spine);
    float radius = 0.135f + 0.05f * ease(-0.12f, 0.17f, on_spine) - 0.018f * waist -
                   0.012f * ease(0.17f, 0.35f, on_spine);
    // The arch is hollow on the inner side, and the toe turns that way.
    across -= hand * (0.026f * waist - 0.05f * ease(0.1f, 0.6f, along));
    float beyond = along - on_spine - 0.165f * up_to(10, along - toe);
    float distance = sqrtf(beyond * beyond + across * across) + 1e-6f;
    float per_distance = 1 / distance;
    float arch = ease(-0.215f, -0.185f, along) * ease(0.08f, -0.12f, along);
    return (SolePoint){
        .outside = distance - radius,
        .along = beyond * per_distance,
        .across = across * per_distance,
        .depth = 1 - 0.42f * arch - 0.25f * ease(0.25f, 0.55f, along),
        .groove = sole_groove(along, across) * (1 - arch),
    };
}
