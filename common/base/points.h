// Places in a world, in metres: x runs east and y south.
#pragma once

typedef struct {
    double x, y;
    double z; // a height; or, of a dab, its pen pressure
} Point;

typedef struct {
    Point *items;
    int count;
} Points;

// Appends to a list that starts zeroed, and that only this function has allocated.
void points_add(Points *points, Point point);
