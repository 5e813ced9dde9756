// Scenery recipes for tests, from JSON with ' for ".
#pragma once

#include "proto/model_json.h"

bool try_recipe(const char *text, SceneryRecipe *recipe, Error *error);

// Fails the test if it is refused.
SceneryRecipe recipe_of(const char *format, ...) PRINTF_LIKE(1, 2);

// Frees the recipe.
SceneryMesh mesh_of_recipe(SceneryRecipe recipe, SceneryLevel level);
