// Ties a line to the ground: checks that it lies on it, and finds its heights. Numbers are rounded
// to far less than a cell, which keeps the operation short in the log and on the wire.
#pragma once

#include "common/base/points.h"
#include "common/terrain/terrain.h"

// The most that rounding the heights adds to a slope, between points half a cell apart.
#define SETTING_OUT_SLACK 2e-4

// Fails for a point outside the world or on a void.
bool set_out_check_points(const Points *points, const Terrain *terrain, Error *error);

bool set_out_check_length(const Points *line, const Grid *grid, Error *error);

// Brings the line within the world's edges, and gives each point the ground's height.
bool set_out_on_ground(Points *line, const Terrain *terrain, Error *error);

void set_out_round_heights(Points *line, const Grid *grid);
