// The floor's tiles, and the forces on them.
//
// Places on the floor are in metres from its north-west corner, x to the east and y to the south.
// Headings are in degrees clockwise from its north. Tiles count from 0, row by row.
#pragma once

#include "common/base/param.h"

enum {
    LAYOUT_MOST_SIDE = 16,
    LAYOUT_MOST_TILES = LAYOUT_MOST_SIDE * LAYOUT_MOST_SIDE,
    CORNER_COUNT = 4,        // nw, ne, sw, se
    CORNER_MOST_FORCE = 5000 // newtons; no source gives more
};

typedef struct {
    int64_t columns, rows;
    double tile;  // the side of one
    double inset; // from a tile's edges to its sensors
} Layout;

extern const Param layout_params[];
extern const char *const corner_names[CORNER_COUNT];

typedef struct {
    double x, y;
} FloorSpot;

// Newtons, from 0 to CORNER_MOST_FORCE.
typedef struct {
    float corners[LAYOUT_MOST_TILES][CORNER_COUNT];
} Forces;

// 6 by 6 tiles of 0.305 m.
Layout layout_default(void);

int layout_tile_count(const Layout *layout);

// -1 off the floor.
int layout_tile_at(const Layout *layout, FloorSpot spot);

FloorSpot layout_tile_centre(const Layout *layout, int tile);

double forces_on_tile(const Forces *forces, int tile);

// Of a tile that bears some force.
FloorSpot forces_centre_of_pressure(const Forces *forces, const Layout *layout, int tile);

// Shares a load among the corners of the tile that it stands on, if any.
void forces_add_load(Forces *forces, const Layout *layout, FloorSpot spot, double newtons);
