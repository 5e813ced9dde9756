// Any bytes as a recipe's text, which clients read from the wire. What is read must write as text
// that reads as the same.
#include "common/base/memory.h"
#include "common/scenery/recipe_text.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Error error;
    SceneryRecipe recipe;
    scenery_check_group_recipe(text, &error);
    if (scenery_recipe_from_text(text, &recipe, &error)) {
        char *written = scenery_recipe_to_text(&recipe);
        SceneryRecipe again;
        bool is_read = scenery_recipe_from_text(written, &again, &error);
        assert(is_read && scenery_recipe_hash(&again) == scenery_recipe_hash(&recipe));
        scenery_recipe_free(&again);
        scenery_recipe_free(&recipe);
        free(written);
    }
    free(text);
    return 0;
}
