// A shoe pressed into the ground. After Law, Peck, Visell, Kry and Cooperstock, "A Multi-modal
// Floor-space for Experiencing Material Deformation Underfoot in Virtual Reality".
#pragma once

#include "common/ops/op.h"

typedef enum {
    SIDE_EITHER, // a sole that is the same on both sides
    SIDE_LEFT,
    SIDE_RIGHT,
} Side;

// By Side. Ends with NULL.
extern const char *const side_names[];

// The length, the force and the velocity are the walker's own, whatever the scale.
typedef struct {
    Points at; // the middle of the sole
    double heading, length, force;
    double velocity[2]; // east and south
    int side;
    double scale;
} Footstep;

extern const OpType op_footstep;

// Whether such a sole spans enough cells for its print to look like one.
bool footstep_shows(double length, double scale, const Grid *grid);
