// What a foot leaves, in the floor's own terms and in the world's.
#pragma once

#include "common/ops/underfoot/footstep.h"
#include "common/terrain/floor.h"

typedef struct {
    double east, south; // real metres from the floor's centre, along its axes
    double heading;     // degrees clockwise from its north
    double velocity[2]; // m/s, along its axes
    double length;
    double force; // newtons
    Side side;
} Print;

// The `footstep` that it is, on a floor that lies so. The caller owes op_free().
Op print_as_op(const Print *print, const Floor *floor);

// Presses it into a terrain. One that the terrain refuses leaves that as it was.
void print_apply(const Print *print, const Floor *floor, Terrain **terrain);
