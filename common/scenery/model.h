// Procedure models: a few parameters and a seed in, a mesh out. Each is one file and one row of
// table.c.
//
// A model gives the same bits on every machine, by the rules for kernels in common/ops/op.h. Once
// released, it never changes its mesh; a new mesh is a new version, beside the old in the table.
#pragma once

#include "common/base/error.h"
#include "common/base/param.h"
#include "common/scenery/mesh.h"

typedef enum {
    SCENERY_FULL,
    SCENERY_MIDDLE, // at most SCENERY_MIDDLE_TRIANGLES
    SCENERY_COARSE, // at most SCENERY_COARSE_TRIANGLES
    SCENERY_LEVELS,
} SceneryLevel;

enum {
    SCENERY_MIDDLE_TRIANGLES = 4000,
    SCENERY_COARSE_TRIANGLES = 500,
    SCENERY_NEWEST = 0,
};

// Metres from the origin, before any turn. Every level's mesh lies within the box and the circle.
typedef struct {
    double half_width; // along x
    double half_depth; // along z
    double radius;
    double top;
    double bottom; // at most 0: roots and foundations reach down, to stand on a slope
} SceneryExtent;

typedef struct {
    const char *name;
    int version;
    const char *summary;
    const Param *params; // among them `seed`
    size_t args_size;
    // These are given args in which each range has been narrowed to one number, its first.
    // `check` is optional, for what single fields cannot say.
    bool (*check)(const void *args, Error *error);
    SceneryExtent (*extent)(const void *args);
    SceneryMesh (*build)(const void *args, SceneryLevel level);
} SceneryModel;

// All that decides a mesh. Where the object stands is no part of it.
typedef struct {
    const SceneryModel *model;
    void *args; // owned
} SceneryRecipe;

// Every version of every model, the newest of a name first. Ends with NULL.
extern const SceneryModel *const scenery_models[];

// NULL if there is no such name or version.
const SceneryModel *scenery_model_find(const char *name, int version);

// With every field at its default.
SceneryRecipe scenery_recipe_new(const SceneryModel *model);

SceneryRecipe scenery_recipe_copy(const SceneryRecipe *recipe);

// Takes a zeroed recipe too.
void scenery_recipe_free(SceneryRecipe *recipe);

// To read or to change. A recipe that has passed its check passes with any seed.
int64_t *scenery_recipe_seed(const SceneryRecipe *recipe);

// Equal for recipes of the same model, version and values.
uint64_t scenery_recipe_hash(const SceneryRecipe *recipe);

// Each field is within its Param's limits already.
bool scenery_recipe_check(const SceneryRecipe *recipe, Error *error);

// These two take a recipe that has passed its check, and may run on any thread. The extent is
// cheap: it builds nothing.
SceneryExtent scenery_extent(const SceneryRecipe *recipe);
SceneryMesh scenery_build(const SceneryRecipe *recipe, SceneryLevel level);
