// Polygons that a traveller must avoid, or that cost more or less to cross.
#pragma once

#include "common/base/points.h"
#include "common/terrain/grid.h"

// Each ring closes itself. The inside is what lies within an odd number of them, so a ring in
// another is a hole. Points are in metres, within MAX_COORDINATE, and may lie outside the world.
typedef struct {
    Points *rings;
    int ring_count;
    double factor; // or FORBIDDEN
} Zone;

typedef struct {
    Zone *items;
    int count;
} Zones;

// Frees the points, the rings and the zones, and leaves none.
void zones_free(Zones *zones);

// It covers no sample outside these.
Rect zone_bounds(const Zone *zone, const Grid *grid);

// Says for each sample of `area`, row by row, whether the zone touches its cell. So a fence that is
// thinner than a cell has no gaps, and no route clips a corner.
void zone_cover(const Zone *zone, const Grid *grid, Rect area, bool *is_covered);
