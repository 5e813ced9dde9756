// The operations with which layouts shape and paint the ground. A failure is the site's.
#pragma once

#include "common/layout/site.h"
#include "common/terrain/material.h"

// For arguments that are made in C, and stay the caller's.
void works_apply(Site *site, const OpType *type, void *args);

// Levels a disc at the height of its centre, and blends that into the ground around.
void works_level(Site *site, Point at, double radius);

// Any number of dabs, fully covered out to `radius`.
void works_paint(Site *site, Points dabs, double radius, Material material, double strength);
