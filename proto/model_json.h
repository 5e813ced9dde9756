// Scenery recipes as JSON: {"model": "tree", "version": 1, "species": "oak", "height": [15, 30]}.
#pragma once

#include "common/scenery/model.h"
#include "proto/json.h"

// With no `version`, the newest. It refuses an unknown field by name, and checks the recipe.
bool scenery_recipe_from_json(const json_t *object, SceneryRecipe *recipe, Error *error);

// With the version, and without the fields that are at that version's defaults.
json_t *scenery_recipe_to_json(const SceneryRecipe *recipe);

// The newest of each: [{name, version, summary, params}, ...], as params_describe() gives those.
json_t *scenery_models_describe(void);
