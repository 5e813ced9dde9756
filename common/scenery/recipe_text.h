// A recipe as a world keeps it, and as clients name it: JSON in one fixed form, so that equal
// recipes have equal text. {"model":"tree","version":1,"species":"poplar","seed":3} has no spaces,
// its fields in the model's order, and none that is at its default.
#pragma once

#include "common/base/buffer.h"
#include "common/scenery/model.h"

// A new string.
char *scenery_recipe_to_text(const SceneryRecipe *recipe);

// Reads that form alone, and checks the recipe. Any text is safe to pass.
bool scenery_recipe_from_text(const char *text, SceneryRecipe *recipe, Error *error);

// Whether a recipe's text has a field with this string in it.
bool scenery_text_has(const char *text, const char *name, const char *value);

// One member of a JSON object that has no spaces.
typedef struct {
    char name[64];
    const char *value; // lent; it ends after `length` bytes
    size_t length;
} RecipeField;

// Start with `*rest` at the object's brace. False after the last member.
bool recipe_field_next(const char **rest, RecipeField *field);

// A null sets the default. After a failure the recipe is as it was. It does not check the whole.
bool scenery_recipe_set(SceneryRecipe *recipe, const RecipeField *field, Error *error);

// In the fewest digits, of 15 or 17, that read back exactly.
void recipe_put_number(Buffer *text, double number);

// The limits of the `scale` in a forest's recipe.
#define FOREST_MIN_SCALE 0.05
#define FOREST_MAX_SCALE 20.0

// A group's recipe is any JSON object that names a model.
bool scenery_check_group_recipe(const char *text, Error *error);
