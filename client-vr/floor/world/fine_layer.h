// Level ground of the floor's own, with cells fine enough for prints, for where the world's are
// not.
#pragma once

#include "client-vr/floor/world/tract.h"

typedef struct {
    Floor floor; // where the floor lies on it: in the middle, north up, at life size
    Terrain *terrain;
} FineLayer;

// For a floor of that one's tiles. It is all of one material.
FineLayer fine_layer_new(const Floor *shape, Material material);
void fine_layer_free(FineLayer *layer);

// Gives it the materials and the water that lie under a floor. Its prints stay.
void fine_layer_cover(FineLayer *layer, const Tract *tract, const Floor *floor);

// Fills in that share of its prints; 1 wipes them.
void fine_layer_refill(FineLayer *layer, double share);
