// Brings points into a world's metres from the coordinates that someone gave them in, and takes
// them out as longitude and latitude. One thread at a time may use it.
#pragma once

#include "common/base/param.h"
#include "server/formats/geo/crs.h"

enum {
    WORLD_METRES = 0 // in place of an EPSG code
};

typedef struct {
    const Grid *grid;
    int epsg;       // of the points that come in
    LonLat *world;  // NULL for WORLD_METRES
    LonLat *source; // NULL for those, and for WGS 84
} Locator;

// Close it whether or not this succeeds. Any system but WORLD_METRES needs a world on Earth.
bool locator_open(Locator *locator, const Grid *grid, int epsg, Error *error);
void locator_close(Locator *locator);

// These change x and y in place. The first gives a point that may lie outside the world.
bool locator_to_world(const Locator *locator, Point *point, Error *error);
// Refuses one that is over half a cell outside, calling it `name`.
bool locator_enter(const Locator *locator, const char *name, Point *point, Error *error);
// Leaves them in metres if that is what came in.
bool locator_from_world(const Locator *locator, Points points, Error *error);
