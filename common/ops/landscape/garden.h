// The paint of the `floor` preset.
#pragma once

#include "common/terrain/terrain.h"

// Covers a world with snow, and lays sand, mud and a gravel path in it, all of which reach into the
// middle half, where a floor lies at first.
bool garden_paint(Terrain **terrain, Error *error);
