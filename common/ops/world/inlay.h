// The operation that lays uploaded heights into the ground.
#pragma once

#include "common/ops/op.h"

#include <math.h>

enum {
    INLAY_MAX_SAMPLES = 4097 * 4097
};

// How the heights meet the ground. Metres.
typedef struct {
    double feather, offset;
} InlayBlend;

// Its rows, for a struct that begins with one.
#define INLAY_BLEND_PARAMS                                                                         \
    {PARAM(InlayBlend, feather, PARAM_NUMBER), .unit = "m", .max = MAX_COORDINATE,                 \
     .fallback = NAN,                                                                              \
     .help = "Width of the edge that blends in; by default a twentieth of the shorter side"},      \
    {                                                                                              \
        PARAM(InlayBlend, offset, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT,                  \
                                                 .max = MAX_HEIGHT,                                \
                                                 .help = "Added to the file's heights"             \
    }

extern const Param inlay_blend_params[];
