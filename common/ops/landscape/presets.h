// Settings of `generate` that look like real places.
#pragma once

#include "common/ops/landscape/generate.h"

typedef struct {
    const char *summary;
    // Its lengths are shares of the world's longer side, so that it looks the same at any size.
    Generate shape;
    double erosion; // the strength of the `erode` that finishes it
    bool is_sandy;  // painted so all over
    // A room's worth of dry ground to walk on, with the paint of garden.h. It is no landscape.
    bool is_life_size;
} Preset;

// In the same order. The names end with NULL.
extern const char *const preset_names[];
extern const Preset presets[];
