// The arguments of `place`, `plant` and `replant`: the operations that have a `number`.
#pragma once

#include "common/ops/op.h"

typedef struct {
    Texts recipes;
    Stances objects;
    char *recipe; // the group's; or NULL
    int64_t group;
    int64_t first;
} Planting;
