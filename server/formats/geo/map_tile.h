#pragma once

#include "common/terrain/grid.h"

// Where an image of `side` pixels a side lies that is the web map's tile "Z/X/Y", with Y counted
// from the north.
bool map_tile_place(const char *address, int64_t side, Georeference *place, Error *error);
