#include "common/ops/landscape/landform.h"

#include "common/base/memory.h"
#include "common/base/vector.h"
#include "common/ops/parts/perlin.h"

#include <math.h>
#include <string.h>

// How far each octave bends the lines of the next coarser one, at full `meander`.
#define BEND 0.55f
#define DUNES_PER_WAVELENGTH 3

// The noise of one row of samples.
typedef struct {
    const Generate *args;
    const Grid *grid;
    double wavelength;
    int width, octave_count;
    PerlinRows *octaves[GENERATE_MAX_OCTAVES];
    float *plain[GENERATE_MAX_OCTAVES];
    float *bent[GENERATE_MAX_OCTAVES]; // with some of the finer octaves mixed in
    float *exposure;                   // 0 to 1: how near the octaves so far have come to a crest
    PerlinRows *course;                // of canyons and dunes, as coarse as the first octave
    float *winding;                    // that, bent
} Row;

static INLINED float unit(float value) {
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static INLINED float smooth_share(float t) {
    return t * t * (3 - 2 * t);
}

// Octaves finer than a cell could only alias, and are left out.
static Row row_open(const Generate *args, const Grid *grid) {
    Row row = {.args = args, .grid = grid, .width = grid->width};
    row.wavelength = isnan(args->wavelength) ? grid_longer_side(grid) / 2 : args->wavelength;
    row.exposure = memory_new(row.width, sizeof(float));
    uint64_t random = (uint64_t)args->seed;
    double wavelength = row.wavelength;
    do {
        int i = row.octave_count++;
        row.octaves[i] = perlin_rows_new(grid, random_next(&random), wavelength, 0, row.width);
        row.plain[i] = memory_new(row.width, sizeof(float));
        row.bent[i] = memory_new(row.width, sizeof(float));
        wavelength /= args->lacunarity;
    } while (row.octave_count < args->octaves && wavelength >= grid_smaller_cell(grid));
    row.course = perlin_rows_new(grid, mix64(~(uint64_t)args->seed), row.wavelength, 0, row.width);
    row.winding = memory_new(row.width, sizeof(float));
    return row;
}

static void row_close(const Row *row) {
    for (int i = 0; i < row->octave_count; i++) {
        perlin_rows_free(row->octaves[i]);
        free(row->plain[i]);
        free(row->bent[i]);
    }
    perlin_rows_free(row->course);
    free(row->winding);
    free(row->exposure);
}

// One octave is zero along smooth arcs that follow its lattice. With finer ones mixed in, those
// lines wander as ridges and coasts do.
VECTORISED static void bend_octaves(const Row *row) {
    for (int i = row->octave_count - 1; i >= 0; i--) {
        bool is_finest = i == row->octave_count - 1;
        float bend = is_finest ? 0 : BEND * (float)row->args->meander;
        const float *plain = row->plain[i];
        const float *finer = is_finest ? plain : row->bent[i + 1];
        float *bent = row->bent[i];
        for (int x = 0, width = row->width; x < width; x++) {
            bent[x] = plain[x] + bend * finer[x];
        }
    }
}

// Ridges are the noise's zero lines, folded upward. Each octave counts only as far as the coarser
// ones were high, which keeps valleys smooth and crests rough: Musgrave's ridged multifractal.
VECTORISED static void add_ridged_octave(const Row *row, int octave, float amplitude,
                                         float *restrict heights) {
    const float *plain = row->plain[octave];
    const float *bent = row->bent[octave];
    float *exposure = row->exposure;
    float ridged = (float)row->args->ridged;
    for (int x = 0, width = row->width; x < width; x++) {
        float rolling = 0.5f + 0.5f * plain[x];
        float crest = unit(1 - fabsf(bent[x]));
        float ridge = crest * crest * (octave == 0 ? 1 : exposure[x]);
        exposure[x] = unit(1.7f * ridge);
        heights[x] += amplitude * (rolling + ridged * (ridge - rolling));
    }
}

// An octave with the finer ones mixed in, or the finest if there are not so many.
static const float *bent_octave(const Row *row, int octave) {
    return row->bent[int_min(octave, row->octave_count - 1)];
}

static void find_winding(const Row *row, int y) {
    const float *finer = bent_octave(row, 2);
    float bend = BEND * BEND * (float)row->args->meander;
    perlin_row(row->course, y, row->winding);
    for (int x = 0; x < row->width; x++) {
        row->winding[x] += bend * finer[x];
    }
}

// From a sharp bottom at 0 to a rounded rim at 1.
static float valley_side(float distance) {
    float t = unit(distance);
    return t * (2 - t);
}

// Gorges follow the zero lines of the winding, and side gorges near them those of an octave.
static void cut_canyons(const Row *row, float *heights) {
    float canyons = (float)row->args->canyons;
    const float *side = bent_octave(row, 2);
    for (int x = 0; x < row->width; x++) {
        float from_main = fabsf(row->winding[x]);
        float from_side = 0.9f * fabsf(side[x]) + 1.4f * from_main + 0.1f;
        heights[x] *= 1 + canyons * (valley_side(2.2f * from_main) * valley_side(from_side) - 1);
    }
}

// A row of dunes, one to each whole number: each rises gently, and falls steeply in its lee.
static float dune_height(double downwind) {
    const float crest = 0.7f;
    float t = (float)(downwind - floor(downwind));
    float up = t < crest ? t / crest : (1 - t) / (1 - crest);
    return up * up * (2 - up);
}

// Two winds from the north-west each raise dunes. Where one gives way to the other, crests fork.
static void add_dunes(const Row *row, int y, float *heights) {
    double dunes_per_metre = DUNES_PER_WAVELENGTH / row->wavelength;
    double south = y * row->grid->cell_y * dunes_per_metre;
    float dunes = (float)row->args->dunes;
    const float *sway = bent_octave(row, 1);
    for (int x = 0; x < row->width; x++) {
        double east = x * row->grid->cell_x * dunes_per_metre;
        float first = dune_height(0.9 * east + 0.44 * south + 0.6 * row->winding[x]);
        float second = dune_height(0.85 * east + 0.85 * south + 0.5 * sway[x]);
        float balance = 0.7f * (sway[x] - row->winding[x]);
        float dune = fmaxf(first * unit(0.7f + balance), second * unit(0.6f - balance));
        heights[x] += dunes * (0.4f * dune - 0.7f * heights[x]);
    }
}

static void sink_edges(const Row *row, int y, float *heights) {
    float island = (float)row->args->island;
    float meander = (float)row->args->meander;
    const float *bays = bent_octave(row, 1);
    float south = (float)(2 * y) / (float)(row->grid->height - 1) - 1;
    float per_column = 2 / (float)(row->width - 1);
    for (int x = 0; x < row->width; x++) {
        float east = (float)x * per_column - 1;
        float squared = east * east + south * south;
        float inland = unit(1 - squared) * (1 + meander * squared * bays[x]);
        heights[x] *= 1 + island * (smooth_share(unit(inland)) - 1);
    }
}

// Plain noise needs no octave on its own, so each is added as it is made.
static void add_rolling_row(const Row *row, int y, float *heights) {
    double amplitude = 1;
    for (int i = 0; i < row->octave_count; i++) {
        perlin_add_row(row->octaves[i], y, (float)amplitude, heights);
        amplitude *= row->args->persistence;
    }
}

static void add_shaped_row(const Row *row, int y, float *heights) {
    const Generate *args = row->args;
    for (int i = 0; i < row->octave_count; i++) {
        perlin_row(row->octaves[i], y, row->plain[i]);
    }
    bend_octaves(row);
    double amplitude = 1;
    for (int i = 0; i < row->octave_count; i++) {
        add_ridged_octave(row, i, (float)amplitude, heights);
        amplitude *= args->persistence;
    }
    if (args->canyons > 0 || args->dunes > 0) {
        find_winding(row, y);
    }
    if (args->canyons > 0) {
        cut_canyons(row, heights);
    }
    if (args->dunes > 0) {
        add_dunes(row, y, heights);
    }
    if (args->island > 0) {
        sink_edges(row, y, heights);
    }
}

void landform_rows(const Generate *args, const Grid *grid, int y0, int y1, float *shape) {
    bool is_plain =
        args->ridged == 0 && args->canyons == 0 && args->dunes == 0 && args->island == 0;
    Row row = row_open(args, grid);
    for (int y = y0; y < y1; y++) {
        float *heights = shape + (int64_t)(y - y0) * row.width;
        memset(heights, 0, row.width * sizeof *heights);
        (is_plain ? add_rolling_row : add_shaped_row)(&row, y, heights);
    }
    row_close(&row);
}

// Each band is a long, gentle bench and then a cliff.
static double terraced(double value, double bands) {
    const double bench = 0.6;       // its share of the band's ground,
    const double bench_rise = 0.25; // and the share of the rise that is spread evenly
    double band = floor(value * bands);
    double t = value * bands - band;
    double cliff = clamp((t - bench) / (1 - bench), 0, 1);
    return (band + bench_rise * t + (1 - bench_rise) * cliff * cliff * (3 - 2 * cliff)) / bands;
}

void landform_profile(const Generate *args, int count, double *values) {
    for (int i = 0; args->plains > 0 && i < count; i++) {
        double value = values[i];
        values[i] = value + args->plains * (value * value * value - value);
    }
    for (int i = 0; args->terraces > 0 && i < count; i++) {
        values[i] = terraced(values[i], (double)args->terraces);
    }
}
