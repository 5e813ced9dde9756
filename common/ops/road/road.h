// The arguments of `road`, and the ground that they cover.
#pragma once

#include "common/ops/op.h"
#include "common/ops/parts/segment.h"

enum {
    ROAD_MAX_POINTS = 16384
};

#define ROAD_MAX_WIDTH 1e6

typedef struct {
    Points path;
    double width, shoulder;
    double depth;
    bool cut_only;
    int material; // -1 leaves the paint as it is
} Road;

extern const OpType op_road;

// The straight pieces of the path. A path of one point has one, of no length.
int road_piece_count(const Road *road);
Segment road_piece(const Road *road, int index);

// Paint fades out across this much, centred on the bed's edge. Metres.
double road_paint_fade(const Grid *grid);

// How far from the path anything changes. Metres.
double road_reach(const Road *road, const Grid *grid);

// The samples that one piece may change, and that the whole road may.
Rect road_piece_area(const Road *road, int index, const Grid *grid);
Rect road_area(const Road *road, const Grid *grid);
