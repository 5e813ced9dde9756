#include "client-vr/world/overlay.h"

#include "common/base/memory.h"
#include "common/ops/parts/brush.h"

#include <string.h>

static Rect changed_area(const Prediction *prediction) {
    Rect all = prediction->area;
    Rect changed = {0};
    for (int y = all.y0; y < all.y1; y++) {
        const int32_t *row = prediction->heights + rect_index(all, all.x0, y);
        int first = 0;
        int end = rect_width(all);
        while (first < end && row[first] == SAMPLE_VOID) {
            first++;
        }
        while (first < end && row[end - 1] == SAMPLE_VOID) {
            end--;
        }
        changed = rect_union(changed, (Rect){all.x0 + first, y, all.x0 + end, y + 1});
    }
    return changed;
}

Overlay overlay_new(const Prediction *prediction, const TileSlots *all) {
    Rect area = changed_area(prediction);
    if (rect_is_empty(area)) {
        return (Overlay){0};
    }
    const Grid *grid = &all->levels[prediction->level].grid;
    Overlay overlay = {.level = prediction->level,
                       .area = area,
                       .heights = memory_resize(NULL, rect_area(area), sizeof(int32_t)),
                       .rises = memory_new(rect_area(area), sizeof(int32_t)),
                       .last_column = grid->width - 1,
                       .last_row = grid->height - 1};
    for (int y = area.y0; y < area.y1; y++) {
        memcpy(overlay.heights + rect_index(area, area.x0, y),
               prediction->heights + rect_index(prediction->area, area.x0, y),
               rect_width(area) * sizeof(int32_t));
    }
    return overlay;
}

void overlay_free(Overlay *overlay) {
    free(overlay->heights);
    free(overlay->rises);
    *overlay = (Overlay){0};
}

void overlay_fit(Overlay *overlay, const int32_t *ground) {
    for (int64_t i = 0; i < rect_area(overlay->area); i++) {
        bool stays = overlay->heights[i] == SAMPLE_VOID || ground[i] == SAMPLE_VOID;
        overlay->rises[i] = stays ? 0 : sample_from_steps((double)overlay->heights[i] - ground[i]);
    }
}

// Of `area` at a level, the samples that it may change.
static Rect reach_within(const Overlay *overlay, int level, Rect area) {
    if (rect_is_empty(overlay->area)) {
        return (Rect){0};
    }
    Rect own = overlay->area;
    int span = 1 << overlay->level;
    Rect finest = {int_max((own.x0 - 1) * span + 1, 0), int_max((own.y0 - 1) * span + 1, 0),
                   own.x1 * span, own.y1 * span};
    return rect_intersection(samples_at_level(finest, level), area);
}

bool overlay_meets(const Overlay *overlay, int level, Rect area) {
    return !rect_is_empty(reach_within(overlay, level, area));
}

static double rise_at(const Overlay *overlay, int x, int y) {
    Rect area = overlay->area;
    x = int_min(x, overlay->last_column);
    y = int_min(y, overlay->last_row);
    return rect_holds(area, x, y) ? overlay->rises[rect_index(area, x, y)] : 0;
}

static double rise_between(const Overlay *overlay, double column, double row) {
    int x = (int)column;
    int y = (int)row;
    double east = column - x;
    double north = rise_at(overlay, x, y) * (1 - east) + rise_at(overlay, x + 1, y) * east;
    double south = rise_at(overlay, x, y + 1) * (1 - east) + rise_at(overlay, x + 1, y + 1) * east;
    return north + (south - north) * (row - y);
}

void overlay_add_to(const Overlay *overlay, int level, Rect area, int32_t *heights) {
    Rect reach = reach_within(overlay, level, area);
    int coarser = level - overlay->level;
    double ratio = (double)(1 << level) / (1 << overlay->level);
    for (int y = reach.y0; y < reach.y1; y++) {
        for (int x = reach.x0; x < reach.x1; x++) {
            int32_t *height = heights + rect_index(area, x, y);
            double rise = coarser >= 0 ? rise_at(overlay, x << coarser, y << coarser)
                                       : rise_between(overlay, x * ratio, y * ratio);
            *height = height_moved(*height, rise);
        }
    }
}
