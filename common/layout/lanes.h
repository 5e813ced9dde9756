// A village's lanes. They use the roads that are there, and add more until there are enough.
#pragma once

#include "common/layout/site.h"

typedef struct {
    Point centre;
    double radius;
    double length;    // wanted, in all
    double max_slope; // rise over run
} LanePlan;

// A spot on the centre line of a road or a lane.
typedef struct {
    Point at;
    double heading; // along it
    double width;
    double distance; // from the village's centre
} Frontage;

// Builds the lanes, and gives spots a few metres apart along every road within the radius, the
// nearest first, in a new array.
Frontage *lanes_build(Site *site, LanePlan plan, uint64_t *random, int *count);
