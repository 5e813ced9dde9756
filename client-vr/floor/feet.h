// From the feet that are sensed to what the world is told of them.
#pragma once

#include "client-vr/floor/sensing/steps.h"
#include "client-vr/floor/world/print.h"
#include "proto/json.h"

// A floor with those tiles, which lies nowhere yet.
Floor floor_of_layout(const Layout *layout);

// From a place that is measured from the floor's north-west corner.
FloorSpot spot_from_centre(const Layout *layout, FloorSpot spot);

// As deep as the most that it has pressed.
Print print_of_foot(const Layout *layout, const Foot *foot);

// The `floor` of a `presence`. It is rounded, so that a floor at rest gives the same each time.
json_t *telemetry_of(const char *id, const Layout *layout, const Forces *forces, const Feet *feet);
