// The kernel of `road`: cuts, fills and paves along its path, a tile at a time.
#pragma once

#include "common/ops/op.h"

// `args` is a Road.
bool roadworks_build(const void *args, Terrain *terrain, Progress *progress, Error *error);
