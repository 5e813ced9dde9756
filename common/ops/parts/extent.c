#include "common/ops/parts/extent.h"

#include <math.h>

// These operations keep working copies of all that they cover.
#define MAX_WORLD_SAMPLES (INT64_C(8193) * 8193)

bool extent_check(const Brush *brush, const Grid *grid, Error *error) {
    bool has_dabs = brush->at.count > 0;
    if (has_dabs == (bool)isnan(brush->outer)) {
        return fail(error, ERROR_INVALID,
                    "'%s' is missing: give both 'at' and 'outer', or neither for the whole world",
                    has_dabs ? "outer" : "at");
    }
    if (!has_dabs && rect_area(grid_area(grid)) > MAX_WORLD_SAMPLES) {
        return fail(error, ERROR_INVALID,
                    "a world of more than 8193x8193 samples is too large to do at once: give 'at' "
                    "and 'outer'");
    }
    return !has_dabs || brush_check(brush, grid, error);
}

int64_t extent_samples(const Brush *brush, const Grid *grid) {
    int64_t total = brush->at.count ? 0 : rect_area(grid_area(grid));
    for (int i = 0; i < brush->at.count; i++) {
        total += rect_area(brush_dab_area(brush, &brush->at.items[i], grid));
    }
    return total;
}

Footprint extent_footprint(const void *args, const Grid *grid) {
    const Brush *brush = args;
    Rect area = brush->at.count ? brush_area(brush, grid) : grid_area(grid);
    return (Footprint){.writes = region_of_samples(LAYER_HEIGHT, area)};
}

bool extent_apply(const void *args, ExtentKernel *kernel, Terrain *terrain, Progress *progress,
                  Error *error) {
    const Brush *brush = args;
    int count = brush->at.count;
    if (count == 0) {
        return kernel(args, NULL, terrain, progress, error);
    }
    for (int i = 0; i < count; i++) {
        Dab dab = {.brush = brush, .grid = terrain_grid(terrain), .centre = brush->at.items[i]};
        dab.area = brush_dab_area(brush, &dab.centre, dab.grid);
        progress_phase(progress, (double)i / count, (i + 1.0) / count);
        if (!rect_is_empty(dab.area) && !kernel(args, &dab, terrain, progress, error)) {
            return false;
        }
    }
    return true;
}
