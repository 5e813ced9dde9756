#include "common/scenery/model.h"

#include "common/base/memory.h"
#include "common/base/numeric.h"
#include "common/scenery/fields.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

const SceneryModel *scenery_model_find(const char *name, int version) {
    for (const SceneryModel *const *model = scenery_models; *model; model++) {
        if (strcmp((*model)->name, name) == 0 &&
            (version == SCENERY_NEWEST || version == (*model)->version)) {
            return *model;
        }
    }
    return NULL;
}

SceneryRecipe scenery_recipe_new(const SceneryModel *model) {
    SceneryRecipe recipe = {model, memory_new(1, model->args_size)};
    params_reset(model->params, recipe.args);
    return recipe;
}

SceneryRecipe scenery_recipe_copy(const SceneryRecipe *recipe) {
    SceneryRecipe copy = {recipe->model, memory_copy(recipe->args, recipe->model->args_size)};
    for (const Param *param = copy.model->params; param->name; param++) {
        Points *points = param_type_is_list(param->type) ? param_field(param, copy.args) : NULL;
        if (points && points->count > 0) {
            points->items = memory_copy(points->items, points->count * sizeof(Point));
        } else if (points) {
            points->items = NULL;
        }
    }
    return copy;
}

void scenery_recipe_free(SceneryRecipe *recipe) {
    if (recipe->args) {
        params_free(recipe->model->params, recipe->args);
        free(recipe->args);
    }
    *recipe = (SceneryRecipe){0};
}

int64_t *scenery_recipe_seed(const SceneryRecipe *recipe) {
    return param_field(params_find(recipe->model->params, "seed"), recipe->args);
}

static uint64_t hash_field(const Param *param, const void *field, uint64_t hash) {
    const double *range = field;
    const Points *points = field;
    switch (param->type) {
    case PARAM_RANGE:
        return XXH3_64bits_withSeed(field, isnan(range[0]) ? 0 : 2 * sizeof *range, hash);
    case PARAM_CHOICE:
        return XXH3_64bits_withSeed(field, sizeof(int), hash);
    case PARAM_TEXT:
        return XXH3_64bits_withSeed(field, strlen(field), hash);
    case PARAM_POINTS:
        return XXH3_64bits_withSeed(points->items, points->count * sizeof(Point), hash);
    case PARAM_INTEGER:
        return XXH3_64bits_withSeed(field, sizeof(int64_t), hash);
    default:
        abort(); // models have no other type of field
    }
}

uint64_t scenery_recipe_hash(const SceneryRecipe *recipe) {
    const SceneryModel *model = recipe->model;
    uint64_t hash = XXH3_64bits_withSeed(model->name, strlen(model->name), model->version);
    for (const Param *param = model->params; param->name; param++) {
        hash = hash_field(param, param_field(param, recipe->args), hash);
    }
    return hash;
}

// A copy of the args with one number in each range, to free(). It borrows their lists. A field's
// number depends on the seed and its row, not on which other fields are ranges.
static void *narrowed_args(const SceneryRecipe *recipe) {
    void *args = memory_copy(recipe->args, recipe->model->args_size);
    uint64_t random = mix64(~(uint64_t)*scenery_recipe_seed(recipe));
    for (const Param *param = recipe->model->params; param->name; param++) {
        if (param->type == PARAM_RANGE) {
            double *range = param_field(param, args);
            range[0] = range[1] = range[0] + random_fraction(&random) * (range[1] - range[0]);
        }
    }
    return args;
}

bool scenery_recipe_check(const SceneryRecipe *recipe, Error *error) {
    const SceneryModel *model = recipe->model;
    for (const Param *param = model->params; param->name; param++) {
        if (!field_check_colour(param, param_field(param, recipe->args), error)) {
            return false;
        }
    }
    void *args = narrowed_args(recipe);
    bool is_sound = !model->check || model->check(args, error);
    free(args);
    return is_sound;
}

SceneryExtent scenery_extent(const SceneryRecipe *recipe) {
    void *args = narrowed_args(recipe);
    SceneryExtent extent = recipe->model->extent(args);
    free(args);
    return extent;
}

SceneryMesh scenery_build(const SceneryRecipe *recipe, SceneryLevel level) {
    void *args = narrowed_args(recipe);
    SceneryMesh mesh = recipe->model->build(args, level);
    free(args);
    return mesh;
}
