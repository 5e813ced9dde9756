// Takes back what feet have done to a rectangle of ground: all of it, or a share.
#pragma once

#include "common/ops/op.h"
#include "common/terrain/floor.h"

typedef struct {
    double centre[2], size[2]; // NAN: the whole world
    double heading;
    double share; // for `refill` alone
} Refill;

extern const OpType op_wipe, op_refill;

// Over a floor, and the prints and mounds that reach beyond its edge.
Refill floor_refill(const Floor *floor, double share);
