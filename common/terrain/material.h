// What the ground is painted with.
//
// A sample of a paint layer holds four 8-bit weights, lowest byte first: materials 0 to 3 in
// LAYER_PAINT_A, and the rest in LAYER_PAINT_B, whose top byte says how packed the ground is: so
// fresh paint is fresh ground. All the weights of a place add up to at most FULL_COVER. What is
// left is natural ground, which clients colour by its height and slope. Paint has no voids: every
// bit pattern is weights.
#pragma once

#include "common/terrain/key.h"

// World files hold these positions.
typedef enum {
    MATERIAL_GRASS,
    MATERIAL_ROCK,
    MATERIAL_SAND,
    MATERIAL_SNOW,
    MATERIAL_MUD,
    MATERIAL_GRAVEL,
    MATERIAL_DIRT,
    MATERIAL_NATURAL, // has no byte
} Material;

enum {
    FULL_COVER = 255,
    FULL_PACKING = 255,
    PACKING_SHIFT = 24,
    MATERIALS_PER_LAYER = 4,
};

// By Material. Ends with NULL.
extern const char *const material_names[];

// These three are for any material but MATERIAL_NATURAL.
static inline Layer material_layer(Material material) {
    return (Layer)(LAYER_PAINT_A + (int)material / MATERIALS_PER_LAYER);
}

static inline int material_shift(Material material) {
    return 8 * ((int)material % MATERIALS_PER_LAYER);
}

static inline int weight_of(Material material, int32_t paint_a, int32_t paint_b) {
    uint32_t sample = (uint32_t)(material_layer(material) == LAYER_PAINT_A ? paint_a : paint_b);
    return (int)(sample >> material_shift(material) & FULL_COVER);
}

static inline int packing_of(int32_t paint_b) {
    return (int)((uint32_t)paint_b >> PACKING_SHIFT);
}

static inline int32_t with_packing(int32_t paint_b, int packing) {
    uint32_t weights = (uint32_t)paint_b & ((1u << PACKING_SHIFT) - 1);
    return (int32_t)(weights | (uint32_t)packing << PACKING_SHIFT);
}
