// The arguments of `mountain`.
#pragma once

#include "common/ops/op.h"

typedef struct {
    double at[2];
    double height, radius;
    double stretch, heading;
    double ruggedness;
    int64_t seed;
} Mountain;

extern const OpType op_mountain;
