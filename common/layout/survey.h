// What the ground of a site is like at any spot.
#pragma once

#include "common/layout/site.h"

// Both are NAN off the world, and in a cell with a void at any corner.
typedef struct {
    double height;
    double slope; // rise over run
} Ground;

Ground survey_ground(Site *site, double x, double y);

// The height of the water; -INFINITY in a dry world.
double survey_water(const Site *site);

// Whether there is dry ground no steeper than `max_slope` (rise over run) at a spot, and at eight
// more that lie `reach` from it.
bool survey_is_firm(Site *site, Point at, double reach, double max_slope);

// Rise over run.
double slope_of_degrees(double degrees);
