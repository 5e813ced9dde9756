// The starting terrain of a new world: flat, or generated from a preset.
#pragma once

#include "common/ops/op.h"

typedef struct {
    int size[2];
    double cell[2]; // NAN unless given
    double flat;    // NAN unless given
    int preset;     // -1 unless given
    int64_t seed;
    double bounds[2]; // NAN unless given
} Recipe;

extern const Param recipe_params[];

// Whether the fields agree with each other. It is quick, and recipe_make() checks again.
bool recipe_check(const Recipe *recipe, Error *error);

Terrain *recipe_make(const Recipe *recipe, Progress *progress, Error *error);
