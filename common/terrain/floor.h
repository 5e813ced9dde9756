// Where an interactive floor lies in a world, and what it is made of.
#pragma once

#include "common/base/param.h"
#include "common/terrain/grid.h"

enum {
    FLOOR_MOST_TILES_ACROSS = 32,
    FLOOR_MOST_FEET = 32,
    FLOOR_ID_SIZE = 33,
};

#define FLOOR_LEAST_SCALE 0.01
#define FLOOR_MOST_SCALE 1e5

// What each turn of a floor's timer refills.
#define FLOOR_REFILL_SHARE 0.3

typedef struct {
    double x, y;    // of its centre
    double heading; // of the side that its first row of tiles lies along
    double scale;   // metres of the world to a metre of the floor
    int64_t columns, rows;
    double tile;   // the side of one, in metres of the floor
    double refill; // about how many seconds a print lasts; 0 for ever
} Floor;

// None is required.
extern const Param floor_params[];

// Centred, north up and at life size, with 6x6 tiles of 0.305 m.
Floor floor_default(const Grid *grid);

// What `floor_params` cannot say.
bool floor_check(const Floor *floor, Error *error);

bool floor_check_id(const char *id, Error *error);

// From metres of the floor, off its centre and along its own axes. `z` is 0.
Point floor_to_world(const Floor *floor, double east, double south);

// Seconds between the turns of its timer; 0 if that is off.
double floor_refill_period(const Floor *floor);
