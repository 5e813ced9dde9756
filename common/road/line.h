// A road's centre line as seen from above. Lists that are given back are new, and z is left at 0.
#pragma once

#include "common/base/points.h"

// On the ground.
double line_length(const Points *line);

// With its heights.
Points line_copy(const Points *line);

// Without the points that repeat the one before.
Points line_distinct(const Points *line);

// The rest take two or more distinct points.

// `count` points, from 2, evenly spaced along the line from its start to its end.
Points line_respaced(const Points *line, int count);

// The same corners, with points between them so that none is over `spacing` from the next.
Points line_subdivided(const Points *line, double spacing);

// Many points of a smooth curve through the knots: a centripetal Catmull-Rom spline, which makes no
// loop or cusp however unevenly they are spaced.
Points line_spline(const Points *knots);

// In place, on evenly spaced points: irons out the staircase of a route. The ends stay.
void line_ease(Points *line);
