#include "common/ops/brushes/local_mean.h"

#include "common/base/memory.h"
#include "common/terrain/samples.h"

#include <math.h>

enum {
    MAX_REACH = 256
};

// In samples.
static int reach_of(const Brush *brush, double cell) {
    return (int)clamp(floor(brush->outer / 8 / cell + 0.5), 1, MAX_REACH);
}

static Rect source_of(const Brush *brush, Rect area, const Grid *grid) {
    Rect grown = rect_grown(area, reach_of(brush, grid->cell_x), reach_of(brush, grid->cell_y));
    return rect_intersection(grown, grid_area(grid));
}

Footprint brush_mean_footprint(const void *args, const Grid *grid) {
    Rect area = brush_area(args, grid);
    return (Footprint){
        .reads = region_of_samples(LAYER_HEIGHT, source_of(args, area, grid)),
        .writes = region_of_samples(LAYER_HEIGHT, area),
    };
}

static int reach_at(int position, int reach, int side) {
    return int_min(reach, int_min(position, side - 1 - position));
}

// Totals of the rows `top` up to `bottom`, which slide down the source. Item i of a `before` array
// adds up the columns before i.
typedef struct {
    Rect source;
    const int32_t *heights;
    int top, bottom;
    int64_t *column_sums, *sums_before;
    // Of the samples that are ground. Both are NULL if all are.
    int32_t *column_counts, *counts_before;
} Band;

static const int32_t *band_row(const Band *band, int y) {
    return band->heights + rect_index(band->source, band->source.x0, y);
}

// `sign` is 1 to add a row, and -1 to take it away.
VECTORISED static void band_include(Band *band, int y, int sign) {
    int width = rect_width(band->source);
    const int32_t *row = band_row(band, y);
    int64_t *sums = band->column_sums;
    for (int i = 0; i < width; i++) {
        int32_t share = row[i] * (row[i] == SAMPLE_VOID ? 0 : sign);
        sums[i] += share;
    }
    int32_t *counts = band->column_counts;
    for (int i = 0; counts && i < width; i++) {
        counts[i] += row[i] == SAMPLE_VOID ? 0 : sign;
    }
}

// Moves it down by one row, in one pass. It has no voids.
VECTORISED static void band_step(Band *band) {
    const int32_t *entering = band_row(band, band->bottom++);
    const int32_t *leaving = band_row(band, band->top++);
    int64_t *sums = band->column_sums;
    for (int i = 0, width = rect_width(band->source); i < width; i++) {
        sums[i] += (int64_t)entering[i] - leaving[i];
    }
}

static void band_add_up(const Band *band) {
    int width = rect_width(band->source);
    const int64_t *sums = band->column_sums;
    int64_t *sums_before = band->sums_before;
    int64_t sum = 0;
#pragma GCC unroll 4
    for (int i = 0; i < width; i++) {
        sums_before[i + 1] = sum += sums[i];
    }
    for (int i = 0; band->column_counts && i < width; i++) {
        band->counts_before[i + 1] = band->counts_before[i] + band->column_counts[i];
    }
}

static void band_slide_to(Band *band, int top, int bottom) {
    if (!band->column_counts && band->top < top && band->bottom < bottom) {
        band_step(band);
    }
    while (band->bottom < bottom) {
        band_include(band, band->bottom++, 1);
    }
    while (band->top < top) {
        band_include(band, band->top++, -1);
    }
    band_add_up(band);
}

// Exact for |whole| < 2^51, as a box's sum is. Unlike a cast, this vectorises with AVX2.
static INLINED double as_double(int64_t whole) {
    const double offset = 0x1.8p52;
    union {
        double real;
        int64_t bits;
    } sum = {offset};
    sum.bits += whole;
    return sum.real - offset;
}

// For `count` samples from column `x`, whose boxes all reach equally far.
VECTORISED static void band_means(const Band *band, int x, int count, int reach,
                                  int32_t *restrict means) {
    int first = x - reach - band->source.x0;
    int span = 2 * reach + 1;
    const int64_t *sums = band->sums_before + first;
    if (!band->counts_before) {
        double ground = span * (band->bottom - band->top);
        for (int i = 0; i < count; i++) {
            means[i] = (int32_t)round_even(as_double(sums[i + span] - sums[i]) / ground);
        }
        return;
    }
    const int32_t *counts = band->counts_before + first;
    for (int i = 0; i < count; i++) {
        int ground = int_max(counts[i + span] - counts[i], 1);
        means[i] = (int32_t)round_even(as_double(sums[i + span] - sums[i]) / ground);
    }
}

static void fill_means(const Brush *brush, const Grid *grid, Band *band, Rect area,
                       int32_t *means) {
    int reach_x = reach_of(brush, grid->cell_x);
    int reach_y = reach_of(brush, grid->cell_y);
    for (int y = area.y0; y < area.y1; y++) {
        int reach = reach_at(y, reach_y, grid->height);
        band_slide_to(band, y - reach, y + reach + 1);
        for (int x = area.x0, count; x < area.x1; x += count) {
            int across = reach_at(x, reach_x, grid->width);
            count = across < reach_x ? 1 : int_min(area.x1, grid->width - reach_x) - x;
            band_means(band, x, count, across, means + rect_index(area, x, y));
        }
    }
}

int32_t *brush_local_means(const Dab *dab, const Terrain *terrain, Error *error) {
    Rect source = source_of(dab->brush, dab->area, dab->grid);
    int width = rect_width(source);
    // The means take the place of heights that are done with, and so begin far enough before them.
    size_t lead = (size_t)(reach_of(dab->brush, dab->grid->cell_y) + 1) * width;
    int32_t *means = memory_resize(NULL, lead + rect_area(source), sizeof *means);
    int32_t *heights = means + lead;
    if (!terrain_read(terrain, LAYER_HEIGHT, source, heights, error)) {
        free(means);
        return NULL;
    }
    Band band = {
        .source = source,
        .heights = heights,
        .top = source.y0,
        .bottom = source.y0,
        .column_sums = memory_new(width, sizeof(int64_t)),
        .sums_before = memory_new(width + 1, sizeof(int64_t)),
    };
    if (terrain_has_voids(terrain, source)) {
        band.column_counts = memory_new(width, sizeof(int32_t));
        band.counts_before = memory_new(width + 1, sizeof(int32_t));
    }
    fill_means(dab->brush, dab->grid, &band, dab->area, means);
    free(band.column_sums);
    free(band.sums_before);
    free(band.column_counts);
    free(band.counts_before);
    return means;
}
