#include "common/ops/parts/coat.h"

#include "common/base/vector.h"
#include "common/terrain/samples.h"

// What a weight gives up to a dab that covers `share` of FULL_COVER. Rounding up lets faint dabs
// reach full cover in the end.
static inline uint32_t given_up(uint32_t weight, uint32_t share) {
    return (weight * share + FULL_COVER - 1) / FULL_COVER;
}

// Each of the four weights gives up its share. `total` gains what they keep.
static inline uint32_t thinned(uint32_t packed, uint32_t share, uint32_t *total) {
    uint32_t kept = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t weight = packed >> shift & FULL_COVER;
        weight -= given_up(weight, share);
        *total += weight;
        kept |= weight << shift;
    }
    return kept;
}

static inline uint32_t total_of(uint32_t packed) {
    uint32_t pairs = (packed & 0x00ff00ff) + (packed >> 8 & 0x00ff00ff);
    return (pairs & 0xffff) + (pairs >> 16);
}

// Every material, natural ground too, gives up its share, and the painted one takes it all.
// The packing gives up the same share.
VECTORISED static void blend(Coat coat, const float *weights, int count, int32_t *first,
                             int32_t *second) {
    Material material = coat.material;
    uint32_t unit = material == MATERIAL_NATURAL ? 0 : 1u << material_shift(material);
    uint32_t unit_first = material_layer(material) == LAYER_PAINT_A ? unit : 0;
    uint32_t unit_second = unit - unit_first;
    float strength = (float)(coat.strength * FULL_COVER);
    for (int i = 0; i < count; i++) {
        uint32_t share = (uint32_t)(int32_t)(weights[i] * strength + 0.5f);
        uint32_t weights_second = with_packing(second[i], 0);
        uint32_t packing = packing_of(second[i]);
        uint32_t natural = FULL_COVER - total_of(first[i]) - total_of(weights_second);
        uint32_t kept = natural - given_up(natural, share);
        uint32_t kept_first = thinned(first[i], share, &kept);
        uint32_t kept_second = thinned(weights_second, share, &kept);
        first[i] = (int32_t)(kept_first + (FULL_COVER - kept) * unit_first);
        second[i] = with_packing((int32_t)(kept_second + (FULL_COVER - kept) * unit_second),
                                 (int)(packing - given_up(packing, share)));
    }
}

bool coat_part(Coat coat, const float *weights, Rect part, Terrain *terrain, Error *error) {
    int32_t first[TILE_AREA];
    int32_t second[TILE_AREA];
    if (!terrain_read(terrain, LAYER_PAINT_A, part, first, error) ||
        !terrain_read(terrain, LAYER_PAINT_B, part, second, error)) {
        return false;
    }
    blend(coat, weights, (int)rect_area(part), first, second);
    return terrain_write(terrain, LAYER_PAINT_A, part, first, error) &&
           terrain_write(terrain, LAYER_PAINT_B, part, second, error);
}
