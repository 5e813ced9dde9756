// A road's heights along its length. These change the z of a line of two or more points, in place.
// A slope is a rise over a run, not a percentage.
#pragma once

#include "common/base/points.h"

// The least slope that joins its ends.
double profile_overall_slope(const Points *line);

double profile_steepest_slope(const Points *line);

// Cuts and fills by equal amounts until no slope is over `limit`, which is at least the overall
// slope. The ends stay.
void profile_limit_slope(Points *line, double limit);

// Evens out bumps shorter than about `length` metres. The ends stay, no slope gets steeper than the
// steepest was, and a profile that only falls still does.
void profile_smooth(Points *line, double length);

// Lowers it until it only falls, from its higher end to its lower.
void profile_drain(Points *line);
