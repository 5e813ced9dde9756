#include "common/ops/parts/perlin.h"

#include "common/base/memory.h"
#include "common/base/vector.h"

#include <math.h>
#include <string.h>

enum {
    GRADIENT_COUNT = 256
};

typedef struct {
    float x, y;
} Gradient;

// One lattice row's share of the noise, at v lattice cells south of it: value + v * slope.
typedef struct {
    int64_t row;
    float *value, *slope;
} Line;

struct PerlinRows {
    uint64_t seed;
    double offset_y, lattice_per_row;
    int count;
    int64_t *column; // each sample's lattice column,
    float *across;   // and how far across it the sample lies, 0 to 1
    Line north, south;
    Gradient gradients[GRADIENT_COUNT];
};

static INLINED float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// Evenly spread in direction, found without trigonometry. Of length sqrt(2), noise reaches +-1.
static Gradient random_gradient(uint64_t *random) {
    for (;;) {
        double x = 2 * random_fraction(random) - 1;
        double y = 2 * random_fraction(random) - 1;
        double squared = x * x + y * y;
        if (squared > 0.01 && squared <= 1) {
            double scale = sqrt(2 / squared);
            return (Gradient){(float)(x * scale), (float)(y * scale)};
        }
    }
}

static Line line_new(int count) {
    return (Line){
        .row = -1,
        .value = memory_new(count, sizeof(float)),
        .slope = memory_new(count, sizeof(float)),
    };
}

PerlinRows *perlin_rows_new(const Grid *grid, uint64_t seed, double wavelength, int x, int count) {
    PerlinRows *rows = memory_new(1, sizeof *rows);
    uint64_t random = seed;
    rows->seed = random_next(&random);
    // Noise is 0 at every lattice point, so the lattices of octaves must not line up.
    double offset_x = random_fraction(&random);
    rows->offset_y = random_fraction(&random);
    rows->lattice_per_row = grid->cell_y / wavelength;
    for (int i = 0; i < GRADIENT_COUNT; i++) {
        rows->gradients[i] = random_gradient(&random);
    }
    rows->count = count;
    rows->column = memory_new(count, sizeof *rows->column);
    rows->across = memory_new(count, sizeof *rows->across);
    double lattice_per_column = grid->cell_x / wavelength;
    for (int i = 0; i < count; i++) {
        double position = offset_x + (x + i) * lattice_per_column;
        rows->column[i] = (int64_t)position;
        rows->across[i] = (float)(position - (double)rows->column[i]);
    }
    rows->north = line_new(count);
    rows->south = line_new(count);
    return rows;
}

void perlin_rows_free(PerlinRows *rows) {
    free(rows->column);
    free(rows->across);
    free(rows->north.value);
    free(rows->north.slope);
    free(rows->south.value);
    free(rows->south.slope);
    free(rows);
}

static Gradient gradient_at(const PerlinRows *rows, uint64_t row_seed, int64_t column) {
    return rows->gradients[mix64(row_seed + (uint64_t)column) % GRADIENT_COUNT];
}

static void build_line(const PerlinRows *rows, int64_t row, Line *line) {
    uint64_t row_seed = mix64(rows->seed + (uint64_t)row);
    line->row = row;
    for (int first = 0, end = 0; first < rows->count; first = end) {
        int64_t column = rows->column[first];
        while (end < rows->count && rows->column[end] == column) {
            end++;
        }
        Gradient west = gradient_at(rows, row_seed, column);
        Gradient east = gradient_at(rows, row_seed, column + 1);
        for (int i = first; i < end; i++) {
            float u = rows->across[i];
            float blend = fade(u);
            line->value[i] = west.x * u + blend * (east.x * (u - 1) - west.x * u);
            line->slope[i] = west.y + blend * (east.y - west.y);
        }
    }
}

static void move_to(PerlinRows *rows, int64_t row) {
    if (rows->north.row == row) {
        return;
    }
    if (rows->south.row == row) {
        Line spare = rows->north;
        rows->north = rows->south;
        rows->south = spare;
    } else {
        build_line(rows, row, &rows->north);
    }
    build_line(rows, row + 1, &rows->south);
}

// How much each of the four arrays counts in a row of samples.
typedef struct {
    float north_value, north_slope, south_value, south_slope;
} Mix;

static Mix mix_for_row(PerlinRows *rows, int y, float amplitude) {
    double position = rows->offset_y + y * rows->lattice_per_row;
    int64_t row = (int64_t)position;
    move_to(rows, row);
    float v = (float)(position - (double)row);
    float south = amplitude * fade(v);
    float north = amplitude - south;
    return (Mix){north, north * v, south, south * (v - 1)};
}

VECTORISED static void add_mix(const PerlinRows *rows, Mix mix, float *restrict sums) {
    Line north = rows->north;
    Line south = rows->south;
    for (int i = 0, count = rows->count; i < count; i++) {
        sums[i] += (mix.north_value * north.value[i] + mix.north_slope * north.slope[i]) +
                   (mix.south_value * south.value[i] + mix.south_slope * south.slope[i]);
    }
}

void perlin_add_row(PerlinRows *rows, int y, float amplitude, float *sums) {
    add_mix(rows, mix_for_row(rows, y, amplitude), sums);
}

void perlin_row(PerlinRows *rows, int y, float *noise) {
    memset(noise, 0, rows->count * sizeof *noise);
    perlin_add_row(rows, y, 1, noise);
}
