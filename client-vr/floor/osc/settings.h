#pragma once

#include "common/base/param.h"

// An address is PORT, which is on loopback, or HOST:PORT. An empty one turns that side off.
typedef struct {
    char listen[PARAM_TEXT_SIZE];
    char send[PARAM_TEXT_SIZE];
    double hold; // seconds
} OscSettings;

extern const Param osc_params[];
