#include "common/ops/parts/slope.h"

#include "common/base/memory.h"
#include "common/terrain/samples.h"

#include <math.h>
#include <string.h>

Rect slopes_source(Rect area, const Grid *grid) {
    return rect_intersection(rect_grown(area, 1, 1), grid_area(grid));
}

// In steps.
static inline float mean_rise(int32_t before, int32_t here, int32_t after) {
    float behind = before == SAMPLE_VOID ? 0 : (float)fabs((double)here - before);
    float ahead = after == SAMPLE_VOID ? 0 : (float)fabs((double)after - here);
    bool has_both = (before != SAMPLE_VOID) & (after != SAMPLE_VOID);
    return (behind + ahead) * (has_both ? 0.5f : 1);
}

float *slopes_read(const Terrain *terrain, Rect area, Error *error) {
    Rect padded = rect_grown(area, 1, 1);
    int32_t *heights = memory_resize(NULL, rect_area(padded), sizeof *heights);
    if (!terrain_read_padded(terrain, LAYER_HEIGHT, padded, SAMPLE_VOID, heights, error)) {
        free(heights);
        return NULL;
    }
    const Grid *grid = terrain_grid(terrain);
    float per_step_x = (float)(grid_metres(grid, 1) / grid->cell_x);
    float per_step_y = (float)(grid_metres(grid, 1) / grid->cell_y);
    int stride = rect_width(padded);
    float *slopes = memory_resize(NULL, rect_area(area), sizeof *slopes);
    for (int y = area.y0; y < area.y1; y++) {
        const int32_t *here = heights + rect_index(padded, area.x0, y);
        float *row = slopes + rect_index(area, area.x0, y);
        for (int i = 0, count = rect_width(area); i < count; i++) {
            float east = mean_rise(here[i - 1], here[i], here[i + 1]) * per_step_x;
            float south = mean_rise(here[i - stride], here[i], here[i + stride]) * per_step_y;
            row[i] = here[i] == SAMPLE_VOID ? 0 : sqrtf(east * east + south * south);
        }
    }
    free(heights);
    return slopes;
}
