// Leaves, fruit and flowers, set on a plant's twigs.
#pragma once

#include "common/scenery/plants/shade.h"

typedef struct {
    const Plant *plant;
    const Wood *wood;
    SceneryExtent extent;
    float element_area; // of one leaf element at full detail, in square metres
    Shade shade;
} Crown;

// Adds the fruit and flowers that a level shows.
void foliage_add_yield(const Crown *crown, SceneryLevel level, Builder *solid);

// Gives a mesh its element and leaves, within what its solid part leaves of the level's triangles.
void foliage_add_leaves(const Crown *crown, SceneryLevel level, SceneryMesh *mesh);
