// How the ground under the floor lies at one moment. Any thread may read one that nobody changes.
#pragma once

#include "common/look/palette.h"
#include "common/terrain/floor.h"
#include "common/terrain/material.h"

typedef struct {
    Terrain *terrain; // the world, or the floor's fine layer
    Rect area;        // of its samples; the rest are not known
    Floor floor;      // where the floor lies on it
    Palette palette;  // of the natural ground; with no grain, there is none
} Lay;

// What a foot meets.
typedef struct {
    uint8_t weights[MATERIAL_NATURAL];
    Material material; // the one with the most weight
    double packing;    // from 0, fresh, to 1
    double water;      // real metres above the ground, or 0
} Footing;

// The place is in real metres from the floor's centre, along its axes.
Footing lay_footing(const Lay *lay, double east, double south);

static inline bool floors_coincide(const Floor *a, const Floor *b) {
    return a->x == b->x && a->y == b->y && a->heading == b->heading && a->scale == b->scale;
}
