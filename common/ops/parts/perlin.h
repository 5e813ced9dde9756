// Perlin gradient noise, a row of samples at a time.
//
// Between two rows of its lattice, noise along x is a blend of two lines in y, P(x) + v Q(x), one
// from each lattice row. Those arrays are rebuilt only on crossing a lattice row, which leaves a
// few multiplications a sample, in a loop that vectorises.
#pragma once

#include "common/terrain/grid.h"

typedef struct PerlinRows PerlinRows;

// For the columns `x` to `x + count - 1`. A sample's value depends on the seed, the wavelength
// (metres) and its place, never on which others are asked for.
PerlinRows *perlin_rows_new(const Grid *grid, uint64_t seed, double wavelength, int x, int count);
void perlin_rows_free(PerlinRows *rows);

// Writes `count` values, from -1 to 1. Fastest when asked for rows from north to south.
void perlin_row(PerlinRows *rows, int y, float *noise);

// The same, but adds them to `sums`, times `amplitude`.
void perlin_add_row(PerlinRows *rows, int y, float amplitude, float *sums);
