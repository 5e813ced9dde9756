// Smooth noise at any point of the plane, with the same bits on every machine. Its bumps are about
// one unit across. For whole rows of a grid, common/ops/parts/perlin.h is faster.
#pragma once

#include <stdint.h>

// From -1 to 1. Coordinates are finite, and within 2^52 of zero.
double noise_at(uint64_t seed, double x, double y);

// The same with finer detail laid over it: each octave is half the size and strength of the last.
double noise_fractal(uint64_t seed, double x, double y, int octaves);
