// How steep the ground is.
#pragma once

#include "common/terrain/terrain.h"

// The samples that slopes_read() reads for an area.
Rect slopes_source(Rect area, const Grid *grid);

// Rise over run at every sample of `area`, row by row, in a new array; NULL on failure. Along each
// axis it is the mean size of the slopes to the two neighbours, so a crest is as steep as its
// flanks. A neighbour that is void, or off the world, is left out.
float *slopes_read(const Terrain *terrain, Rect area, Error *error);
