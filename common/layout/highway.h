#pragma once

#include "common/layout/site.h"

// Builds a road between two places, by the route planner's easiest way. It builds none if there is
// no way, if that leaves the area or meets scenery, or if the cells are too coarse for a road.
void highway_build(Site *site, const Area *area, Point from, Point to);
