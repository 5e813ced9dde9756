// Small stand-ins for a terrain.
#pragma once

#include "common/terrain/terrain.h"

// A new terrain of every 2^level-th sample; NULL on failure.
Terrain *overview_at_level(const Terrain *terrain, int level, Error *error);

// One with a sample for each tile, whose height is that tile's mean. It loads no heights.
Terrain *overview_of_tiles(const Terrain *terrain, Error *error);
