// The mean of the ground in a box round each sample.
#pragma once

#include "common/ops/parts/brush.h"

// The footprint of a brush that changes heights by their local means.
Footprint brush_mean_footprint(const void *args, const Grid *grid);

// The means for every sample of a dab, row by row, in a new array; NULL on failure. The box
// reaches an eighth of the outer radius each way, and at least one sample, so that a large brush
// works on large features. Voids are left out. Near an edge of the world the box shrinks on both
// sides, so that the mean of an even slope is the slope itself.
int32_t *brush_local_means(const Dab *dab, const Terrain *terrain, Error *error);
