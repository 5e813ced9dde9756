// Finds the work that feet do on one tile in its four forces. Noise, drift and the sway of someone
// who stands still do none.
#pragma once

// In one block. A walker's whole step comes to about 1.
typedef struct {
    float press;  // weight coming on, or rolling across the tile
    float strike; // the part of that which comes suddenly
    float lift;   // weight going off
} Work;

// Zeroed, it is a tile with nobody on it.
typedef struct {
    float weight, eastward, southward; // newtons that the ground has already given way to
    float recent;                      // newtons that came on in the last moments
} Footwork;

// Call it once a block. A change under `threshold` newtons does no work.
Work footwork_follow(Footwork *footwork, const float corners[4], float threshold);
