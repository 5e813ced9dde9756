// Blends a material into the paint that is there.
#pragma once

#include "common/terrain/material.h"
#include "common/terrain/terrain.h"

#define PAINT_LAYERS (1u << LAYER_PAINT_A | 1u << LAYER_PAINT_B)

typedef struct {
    Material material;
    double strength; // share of the way to full cover, where the weight is 1
} Coat;

// `part` lies within one tile, and has a weight from 0 to 1 for each sample.
bool coat_part(Coat coat, const float *weights, Rect part, Terrain *terrain, Error *error);
