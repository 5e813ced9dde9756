// The arguments of `erode`, which presets fill in too.
#pragma once

#include "common/ops/parts/brush.h"

typedef struct {
    Brush brush;
    int64_t seed;
    double strength;
    double scale; // NAN: by the size of a cell
} Erode;

extern const OpType op_erode;
