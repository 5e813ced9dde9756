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

// Totals of the rows `top` up to `bottom`, which slide down the source.
typedef struct {
    Rect source;
    const int32_t *heights;
    int top, bottom;
    int64_t *column_sums;
    int32_t *column_counts;
    // Item i adds up the columns before i. The sums are below 2^53, so doubles hold them exactly.
    double *sums_before;
    int32_t *counts_before;
} Band;

// `sign` is 1 to add a row, and -1 to take it away.
VECTORISED static void band_include(Band *band, int y, int sign) {
    int width = rect_width(band->source);
    const int32_t *row = band->heights + (size_t)(y - band->source.y0) * width;
    int64_t *sums = band->column_sums;
    int32_t *counts = band->column_counts;
    for (int i = 0; i < width; i++) {
        int32_t weight = row[i] == SAMPLE_VOID ? 0 : sign;
        int32_t share = row[i] * weight;
        sums[i] += share;
        counts[i] += weight;
    }
}

static void band_slide_to(Band *band, int top, int bottom) {
    while (band->bottom < bottom) {
        band_include(band, band->bottom++, 1);
    }
    while (band->top < top) {
        band_include(band, band->top++, -1);
    }
    int64_t sum = 0;
    int32_t count = 0;
    for (int i = 0, width = rect_width(band->source); i < width; i++) {
        sum += band->column_sums[i];
        count += band->column_counts[i];
        band->sums_before[i + 1] = (double)sum;
        band->counts_before[i + 1] = count;
    }
}

// For `count` samples from column `x`, whose boxes all reach equally far.
VECTORISED static void band_means(const Band *band, int x, int count, int reach,
                                  int32_t *restrict means) {
    const double *sums = band->sums_before + (x - reach - band->source.x0);
    const int32_t *counts = band->counts_before + (x - reach - band->source.x0);
    int span = 2 * reach + 1;
    for (int i = 0; i < count; i++) {
        int ground = int_max(counts[i + span] - counts[i], 1);
        means[i] = (int32_t)round_even((sums[i + span] - sums[i]) / ground);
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
        .sums_before = memory_new(width + 1, sizeof(double)),
        .column_counts = memory_new(width, sizeof(int32_t)),
        .counts_before = memory_new(width + 1, sizeof(int32_t)),
    };
    fill_means(dab->brush, dab->grid, &band, dab->area, means);
    free(band.column_sums);
    free(band.sums_before);
    free(band.column_counts);
    free(band.counts_before);
    return means;
}
