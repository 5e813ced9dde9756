// The first half of the tile codec: turns samples into codes, which are small where the ground is
// smooth, and back. Width and height are 1 to TILE_SIDE, and no array has padding.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CODES_PER_BLOCK = 16 // which are packed alike
};

typedef struct {
    int shift;     // low bits that are zero throughout, as in whole-metre data
    bool is_twice; // the residuals were predicted again, as suits smooth values
} Prediction;

// Chooses the prediction that should take the fewest bits.
Prediction residuals_make(const int32_t *values, int width, int height, uint32_t *codes);

// Turns codes into values, in place.
void residuals_undo(Prediction prediction, int width, int height, uint32_t *cells);
