// Which keys a step may read, and which it may write.
#pragma once

#include "common/base/bitset.h"
#include "common/terrain/key.h"

// A rectangle of samples in some layers, some settings and some shelves. Its keys are those of the
// tiles that hold the samples.
typedef struct {
    Rect samples;
    unsigned layers;   // a bit for each Layer
    unsigned settings; // a bit for each Setting
    uint64_t aisles;   // a bit for each SHELVES_PER_AISLE shelves of scenery
} Region;

#define ALL_AISLES UINT64_MAX

typedef struct {
    Region reads; // from op_footprint(), this includes `writes`
    Region writes;
} Footprint;

Region region_of_samples(Layer layer, Rect samples);

// Whether it has shelves and no layer. Its `samples` then name no key, and only say where.
static inline bool region_is_of_scenery(const Region *region) {
    return region->aisles && !region->layers;
}

// The smallest region that holds both.
Region region_union(Region a, Region b);

void region_add_to(const Region *region, const Grid *grid, Bitset *keys);
bool region_meets(const Region *region, const Grid *grid, const Bitset *keys);
