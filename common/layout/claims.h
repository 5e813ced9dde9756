// The ground that is taken, and whether something more would fit.
#pragma once

#include "common/layout/area.h"
#include "common/scenery/model.h"

// Decides how near one thing may come to another: crowns interlace and overhang a road or a bush,
// but nothing reaches into a building.
typedef enum {
    STATURE_TREE,
    STATURE_LOW, // a bush, a rock or a stump
    STATURE_CROP,
    STATURE_BUILDING,
    STATURE_ROAD,
    STATURE_JUNCTION, // a piece of road that may meet others
    STATURE_MOUNTAIN, // may lift all that grows
    STATURE_COUNT,
} Stature;

// All within `radius` of a rectangle, which may have no size.
typedef struct {
    Stature stature;
    double x, y;
    double east, south; // a unit vector along its width
    double half_width, half_depth, radius;
} Claim;

Stature stature_of(const SceneryModel *model);

// `turn` is in degrees, clockwise.
Claim claim_of_object(Stature stature, const SceneryExtent *extent, Point at, double turn,
                      double scale);
Claim claim_of_disc(Stature stature, Point at, double radius);
Claim claim_of_road(Point from, Point to, double width);

Box claim_box(const Claim *claim);

typedef struct Claims Claims;

Claims *claims_new(void);

// Takes NULL too.
void claims_free(Claims *claims);

void claims_add(Claims *claims, Claim claim);

// Buildings are given a berth of that many metres more.
bool claims_allow(const Claims *claims, const Claim *claim, double berth);
