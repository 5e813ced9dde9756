#include "tests/unit/support/recipes.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/support/expect.h"

bool try_recipe(const char *text, SceneryRecipe *recipe, Error *error) {
    char *quoted = strdup(text);
    for (char *letter = strchr(quoted, '\''); letter; letter = strchr(letter, '\'')) {
        *letter = '"';
    }
    json_t *json = json_parse(quoted, strlen(quoted), error);
    assert_non_null(json);
    bool read = scenery_recipe_from_json(json, recipe, error);
    json_decref(json);
    free(quoted);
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
