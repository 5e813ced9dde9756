// Presses a sole into a plot, and heaps up round it what the ground does not take in.
#pragma once

#include "common/ops/underfoot/plot.h"
#include "common/ops/underfoot/shoe.h"

typedef struct {
    float weight;    // the force, as a multiple of USUAL_FORCE
    float per_metre; // height steps to a metre of the walker's
} Load;

// Sets the plot's changes and its packing. Returns false, having spoilt them, if there is nothing
// to press or nowhere for it to go.
bool press(const Plot *plot, const Imprint *imprint, Load load);
