#include "tests/unit/support/recipes.h"

#include <stdio.h>

#include "tests/unit/support/wire.h"

bool try_recipe(const char *text, SceneryRecipe *recipe, Error *error) {
    json_t *json = json_literal(text);
    bool read = scenery_recipe_from_json(json, recipe, error);
    json_decref(json);
    return read;
}

SceneryRecipe recipe_of(const char *format, ...) {
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    SceneryRecipe recipe;
    Error error;
    if (!try_recipe(text, &recipe, &error)) {
        print_error("%s: %s\n", text, error.message);
        _fail(__FILE__, __LINE__);
    }
    return recipe;
}

SceneryMesh mesh_of_recipe(SceneryRecipe recipe, SceneryLevel level) {
    SceneryMesh mesh = scenery_build(&recipe, level);
    scenery_recipe_free(&recipe);
    return mesh;
}
