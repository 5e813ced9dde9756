#include "common/scenery/plants/polygon.h"

#include <string.h>

// Twice the area of a triangle; above 0 if it is anticlockwise.
static double turn(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double double_area(const Point *corners, int count) {
    double sum = 0;
    for (int i = 2; i < count; i++) {
        sum += turn(corners[0], corners[i - 1], corners[i]);
    }
    return sum;
}

static bool lies_on(Point point, Point from, Point to) {
    return turn(from, to, point) == 0 &&
           (point.x - from.x) * (point.x - to.x) + (point.y - from.y) * (point.y - to.y) <= 0;
}

static bool edges_cross(Point a, Point b, Point c, Point d) {
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

bool polygon_is_simple(const Point *corners, int count) {
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        for (int j = 0; j < count; j++) {
            if (j != i && j != next &&
                (lies_on(corners[j], corners[i], corners[next]) ||
                 edges_cross(corners[i], corners[next], corners[j], corners[(j + 1) % count]))) {
                return false;
            }
        }
    }
    return double_area(corners, count) != 0;
}

// Whether the corner at `middle` of an anticlockwise ring can be cut off.
static bool is_ear(const Point *corners, const int *ring, int count, int middle) {
    Point a = corners[ring[(middle + count - 1) % count]];
    Point b = corners[ring[middle]];
    Point c = corners[ring[(middle + 1) % count]];
    for (int i = 2; i < count - 1; i++) {
        Point other = corners[ring[(middle + i) % count]];
        if (turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0) {
            return false;
        }
    }
    return turn(a, b, c) > 0;
}

void polygon_triangulate(const Point *corners, int count, int (*triangles)[3]) {
    int ring[POLYGON_MOST_CORNERS];
    bool is_clockwise = double_area(corners, count) < 0;
    for (int i = 0; i < count; i++) {
        ring[i] = is_clockwise ? count - 1 - i : i;
    }
    for (int left = count; left >= 3; left--, triangles++) {
        int ear = 0; // or the last corner, should rounding leave no ear
        while (ear < left - 1 && !is_ear(corners, ring, left, ear)) {
            ear++;
        }
        for (int i = 0; i < 3; i++) {
            (*triangles)[i] = ring[(ear + left - 1 + i) % left];
        }
        memmove(&ring[ear], &ring[ear + 1], (left - 1 - ear) * sizeof *ring);
    }
}
