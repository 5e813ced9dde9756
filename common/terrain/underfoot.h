// What lies under a place, as someone who stood there would feel it.
#pragma once

#include "common/terrain/material.h"
#include "common/terrain/terrain.h"

typedef struct {
    double shares[MATERIAL_NATURAL + 1]; // by Material; they add up to 1
    Material material;                   // that with the largest share
    double packing;                      // from 0, fresh, to 1
} Underfoot;

// The mean over the samples within `radius` metres each way, or else the nearest one. Beyond the
// world's edge lies what is at the edge.
bool underfoot_at(const Terrain *terrain, double x, double y, double radius, Underfoot *underfoot,
                  Error *error);
