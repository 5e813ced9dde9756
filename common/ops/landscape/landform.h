// The shape of a generated landscape, before it is scaled to its heights.
#pragma once

#include "common/ops/landscape/generate.h"

// Writes whole rows of the grid, from `y0` up to `y1`. A sample's value does not depend on which
// others are asked for.
void landform_rows(const Generate *args, const Grid *grid, int y0, int y1, float *shape);

// Bends values that run from 0 to 1 into plains and terraces, in place. It keeps 0, 1 and their
// order.
void landform_profile(const Generate *args, int count, double *values);
