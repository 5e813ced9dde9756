// The arguments of `paint`, which presets fill in too.
#pragma once

#include "common/ops/parts/brush.h"

typedef struct {
    Brush brush;
    int material;
    double strength;
    double min_slope, max_slope;
    double min_height, max_height; // NAN: no limit
} Paint;

extern const OpType op_paint;
