#include "common/base/noise.h"

#include "common/base/numeric.h"

#include <math.h>

// Sixteen directions, none along an axis, of length sqrt(2): with that, noise can reach +-1.
// clang-format off
static const double gradients[16][2] = {
    { 1.387,  0.276}, { 1.175,  0.786}, { 0.786,  1.175}, { 0.276,  1.387},
    {-0.276,  1.387}, {-0.786,  1.175}, {-1.175,  0.786}, {-1.387,  0.276},
    {-1.387, -0.276}, {-1.175, -0.786}, {-0.786, -1.175}, {-0.276, -1.387},
    { 0.276, -1.387}, { 0.786, -1.175}, { 1.175, -0.786}, { 1.387, -0.276},
};
// clang-format on

static inline double corner(uint64_t seed, int64_t column, int64_t row, double x, double y) {
    uint64_t place = (uint64_t)column * UINT64_C(0x9e3779b97f4a7c15) +
                     (uint64_t)row * UINT64_C(0xc2b2ae3d27d4eb4f);
    const double *gradient = gradients[mix64(seed + place) >> 60];
    return gradient[0] * x + gradient[1] * y;
}

static inline double blend(double from, double to, double t) {
    return from + (to - from) * t * t * t * (t * (t * 6 - 15) + 10);
}

double noise_at(uint64_t seed, double x, double y) {
    // Noise is 0 at every point of its lattice, so each seed shifts that off the round numbers.
    seed = mix64(seed + 1);
    x += (double)(seed & 0xffff) / 0x10000;
    y += (double)(seed >> 16 & 0xffff) / 0x10000;
    int64_t column = (int64_t)floor(x);
    int64_t row = (int64_t)floor(y);
    x -= (double)column;
    y -= (double)row;
    double north =
        blend(corner(seed, column, row, x, y), corner(seed, column + 1, row, x - 1, y), x);
    double south = blend(corner(seed, column, row + 1, x, y - 1),
                         corner(seed, column + 1, row + 1, x - 1, y - 1), x);
    return blend(north, south, y);
}

double noise_fractal(uint64_t seed, double x, double y, int octaves) {
    double sum = 0;
    double total = 0;
    double strength = 1;
    for (int i = 0; i < octaves; i++) {
        sum += strength * noise_at(mix64(seed) + (uint64_t)i, x / strength, y / strength);
        total += strength;
        strength /= 2;
    }
    return sum / total;
}
