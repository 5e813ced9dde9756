// A solid of revolution about an axis that wanders.
#pragma once

#include "common/scenery/plants/growth.h"

// How deep it goes, as a share of the plant's height.
#define TRUNK_DEPTH 0.06f

typedef struct {
    const Plant *plant;
    Vec lean, bow;
    int count;
    Point profile[GROWTH_MOST_PROFILE_POINTS + 2]; // x is the radius; metres, from the bottom up
} Trunk;

Trunk trunk_of(const Plant *plant);

// No part of it is further than this from the upright.
float trunk_reach(const Plant *plant);

Ring trunk_ring(const Trunk *trunk, float y);

void trunk_build(const Trunk *trunk, SceneryLevel level, Builder *builder);
