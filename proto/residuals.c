#include "proto/residuals.h"

#include "common/base/vector.h"
#include "common/terrain/grid.h"

#include <string.h>

// Cells that follow enough zeros to stand for a row above them.
typedef struct {
    uint32_t zeros_and_cells[2 * TILE_SIDE + TILE_AREA];
} __attribute__((aligned(32))) Padded;

static INLINED uint32_t *cells_of(Padded *padded) {
    memset(padded->zeros_and_cells, 0, sizeof(uint32_t[2 * TILE_SIDE]));
    return padded->zeros_and_cells + 2 * TILE_SIDE;
}

static INLINED uint32_t zigzag(uint32_t residual) {
    return residual << 1 ^ (0u - (residual >> 31));
}

static INLINED uint32_t unzigzag(uint32_t code) {
    return code >> 1 ^ (0u - (code & 1));
}

static INLINED int common_shift(const int32_t *values, int count) {
    uint32_t any = 0;
    for (int i = 0; i < count; i++) {
        any |= (uint32_t)values[i];
    }
    return any ? __builtin_ctz(any) : 0;
}

// Takes left + up - upleft from each cell, as if the rows were joined, and then mends the first
// column. The cells are those of a Padded.
static INLINED void predict(const uint32_t *restrict cells, int width, int count,
                            uint32_t *restrict residuals) {
    const uint32_t *above = cells - width;
    for (int i = 0; i < count; i++) {
        residuals[i] = cells[i] - cells[i - 1] - above[i] + above[i - 1];
    }
    for (int i = 0; i < count; i += width) {
        residuals[i] = cells[i] - above[i];
    }
}

// A rough measure of the bits that they will take.
static INLINED int cost_of(const uint32_t *residuals, int count) {
    int cost = 0;
    for (int block = 0; block < count / CODES_PER_BLOCK; block++, residuals += CODES_PER_BLOCK) {
        uint32_t sum = 0;
        for (int i = 0; i < CODES_PER_BLOCK; i++) {
            sum += zigzag(residuals[i]) & 0xffffff;
        }
        // Half bits, from the square.
        uint64_t size = sum + CODES_PER_BLOCK;
        cost += sum ? 64 - __builtin_clzll(size * size) : 0;
    }
    return cost;
}

VECTORISED static Prediction make_codes(const int32_t *values, int width, int count,
                                        uint32_t *restrict codes) {
    Padded arrays[2];
    uint32_t *shifted = cells_of(&arrays[0]);
    uint32_t *once = cells_of(&arrays[1]);
    int shift = common_shift(values, count);
    for (int i = 0; i < count; i++) {
        shifted[i] = (uint32_t)(values[i] >> shift);
    }
    predict(shifted, width, count, once);
    uint32_t *twice = shifted;
    predict(once, width, count, twice);
    bool is_twice = cost_of(twice, count) < cost_of(once, count);
    const uint32_t *residuals = is_twice ? twice : once;
    for (int i = 0; i < count; i++) {
        codes[i] = zigzag(residuals[i]);
    }
    return (Prediction){.shift = shift, .is_twice = is_twice};
}

Prediction residuals_make(const int32_t *values, int width, int height, uint32_t *codes) {
    return make_codes(values, width, width * height, codes);
}

// A prediction is undone by running sums down and running sums across, in either order.
static INLINED void sum_down_and_across(bool is_twice, int shift, int width, int height,
                                        uint32_t *cells) {
    uint32_t once[TILE_SIDE] = {0};
    uint32_t twice[TILE_SIDE] = {0};
    for (int y = 0; y < height; y++, cells += width) {
        for (int x = 0; x < width; x++) {
            once[x] += unzigzag(cells[x]) << shift;
            twice[x] += is_twice ? once[x] : 0;
        }
        uint32_t sum = 0;
        uint32_t sum_of_sums = 0;
#pragma GCC unroll 8
        for (int x = 0; x < width; x++) {
            sum += is_twice ? twice[x] : once[x];
            sum_of_sums += sum;
            cells[x] = is_twice ? sum_of_sums : sum;
        }
    }
}

VECTORISED static void make_values(Prediction prediction, int width, int height, uint32_t *cells) {
    if (prediction.is_twice) {
        sum_down_and_across(true, prediction.shift, width, height, cells);
    } else {
        sum_down_and_across(false, prediction.shift, width, height, cells);
    }
}

void residuals_undo(Prediction prediction, int width, int height, uint32_t *cells) {
    make_values(prediction, width, height, cells);
}
