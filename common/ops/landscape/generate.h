// The arguments of `generate`, which presets fill in too.
#pragma once

#include "common/ops/op.h"

enum {
    GENERATE_MAX_OCTAVES = 16
};

typedef struct {
    int64_t seed;
    int64_t octaves;
    double wavelength; // NAN: half the world's longer side
    double min, max;
    double persistence, lacunarity;
    double ridged, island, meander, canyons, dunes, plains;
    int64_t terraces;
    double water; // NAN: left as it is
    bool levelled;
} Generate;

extern const OpType op_generate;
