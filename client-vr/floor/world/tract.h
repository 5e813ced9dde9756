// The part of the world that lies under the floor, as the server last showed it.
#pragma once

#include "client-vr/world/mirror.h"
#include "common/look/cover.h"
#include "common/terrain/floor.h"

// Zeroed, it is nowhere.
typedef struct {
    int level;        // the finest at which the floor is not too many samples wide
    Rect area;        // of that level's samples, in whole tiles
    Terrain *terrain; // with that level's grid; flat outside the area
    Palette palette;
    int64_t version; // of the mirror, when it was last taken; -1 after a move
} Tract;

void tract_free(Tract *tract);

// Moves it under a floor, and returns the slots to subscribe to. Call tract_take() next.
Bitset tract_move(Tract *tract, const Mirror *mirror, const Floor *floor);

// Whether the mirror has all its tiles.
bool tract_has_come(const Tract *tract, const Mirror *mirror);

// Copies in what has changed, and says whether anything had. `water` is in metres, or NAN.
bool tract_take(Tract *tract, const Mirror *mirror, double water);

// The weights of the materials in an area of a terrain, row by row, with the natural ground
// resolved as the editor shows it. With no palette it is grass. The caller frees them.
Cover *covers_read(const Terrain *terrain, const Palette *palette, Rect area);
