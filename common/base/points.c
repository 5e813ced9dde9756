#include "common/base/points.h"

#include "common/base/memory.h"

void points_add(Points *points, Point point) {
    points->items = memory_grow(points->items, points->count, sizeof point);
    points->items[points->count++] = point;
}
