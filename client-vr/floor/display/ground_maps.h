// The ground under the floor, as textures.
#pragma once

#include "client-vr/floor/world/lay.h"

#include <epoxy/gl.h>

// Zeroed, it is ready for use.
typedef struct {
    GLuint textures[3]; // heights in real metres above the datum, and the two layers of paint
    Rect area;          // of the terrain's samples
    double cell, scale; // what the heights were made for
    double datum;       // metres of the world
    Palette palette;
    uint64_t *stamps; // of each tile as it was uploaded
} GroundMaps;

void ground_maps_free(GroundMaps *maps);

// Uploads the tiles that have changed, and says whether any had.
bool ground_maps_take(GroundMaps *maps, const Lay *lay);

// Binds the textures, and tells the current program of them.
void ground_maps_use(const GroundMaps *maps, GLuint program);
