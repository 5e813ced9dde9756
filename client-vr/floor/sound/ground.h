#pragma once

#include "common/terrain/material.h"

#include <stdint.h>

// What lies under a foot. Zeroed, it is fresh natural ground.
typedef struct {
    uint8_t weights[MATERIAL_NATURAL]; // what they leave of FULL_COVER is natural ground
    float packing;                     // 0 fresh to 1 packed
    float water;                       // metres above the ground; none if 0 or less
} SoundGround;
