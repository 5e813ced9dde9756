// Polygons in a plane, whose corners may go round either way.
#pragma once

#include "common/base/points.h"

#include <stdbool.h>

enum {
    POLYGON_MOST_CORNERS = 64
};

// Whether it has an area, and no edge meets any other except its neighbours at their corners.
bool polygon_is_simple(const Point *corners, int count);

// Cuts a simple polygon into count - 2 anticlockwise triangles, as indices of its corners.
void polygon_triangulate(const Point *corners, int count, int (*triangles)[3]);
