// A plant's trunk, limbs, side branches and twigs.
#pragma once

#include "common/scenery/plants/growth.h"

// A straight stretch of wood that bears leaves.
typedef struct {
    Vec from, to;
    Vec clump;       // the middle of the foliage that it belongs to
    float hue;       // from 0 to 1, across the palette
    float shares[2]; // of a limb, at which it starts and ends
} Twig;

typedef struct {
    Builder solid;
    Twig *twigs; // to free(); the same at every level
    int twig_count;
    float twig_length; // of them all
    Vec trunk_top;
} Wood;

Wood wood_grow(const Plant *plant, SceneryLevel level);
