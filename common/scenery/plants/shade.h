// How much of the sky is seen from each place in and under a crown.
#pragma once

#include "common/scenery/plants/wood.h"

enum {
    SHADE_SIDE = 12,
    SHADE_LAYERS = 16,
    SHADE_CELLS = SHADE_SIDE * SHADE_SIDE * SHADE_LAYERS,
};

typedef struct {
    float radius;
    Vec cells_per_metre;
    float light[SHADE_CELLS];
} Shade;

// For so many square metres of leaf, spread evenly along the twigs.
void shade_cast(Shade *shade, SceneryExtent extent, const Wood *wood, float leaf_area);

// From 0, in the dark, to 1, in the open.
float shade_light(const Shade *shade, Vec at);
