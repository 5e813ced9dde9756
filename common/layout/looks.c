#include "common/layout/looks.h"

#include "common/base/memory.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/stock.h"

#include <string.h>

typedef struct {
    int64_t group;
    TextSet recipes;
} Recall;

static bool recall_object(void *context, const SceneryObject *object, Error *error) {
    (void)error;
    Recall *recall = context;
    if (object->group == recall->group && !scenery_is_group(object)) {
        text_set_add(&recall->recipes, object->recipe);
    }
    return true;
}

TextSet looks_recall(Site *site) {
    Recall recall = {.group = site->cleared};
    if (site->cleared != 0 && site_is_sound(site)) {
        scenery_each(site->terrain, recall_object, &recall, &site->error);
    }
    return recall.recipes;
}

// Its length is 0 if the text leaves it out, as it does a default.
static RecipeField field_of(const char *text, const char *name) {
    RecipeField field;
    while (recipe_field_next(&text, &field)) {
        if (strcmp(field.name, name) == 0) {
            return field;
        }
    }
    return (RecipeField){.value = ""};
}

static bool agree_on(const char *name, const char *a, const char *b) {
    RecipeField in_a = field_of(a, name);
    RecipeField in_b = field_of(b, name);
    return in_a.length == in_b.length && memcmp(in_a.value, in_b.value, in_a.length) == 0;
}

static bool are_of_a_kind(const char *a, const char *b) {
    return agree_on("model", a, b) && agree_on("species", a, b) && agree_on("kind", a, b);
}

// NULL if there was none of its kind.
static const char *forebear_of(const TextSet *former, const char *heir) {
    const char *found = NULL;
    for (int i = 0; i < former->count; i++) {
        const char *text = former->items[i].text;
        if (are_of_a_kind(text, heir) && (!found || agree_on("seed", text, heir))) {
            found = text;
        }
    }
    return found;
}

// The layout gives the seed and the season, and sows a crop's patches at their usual size.
static bool is_inherited(const TextSet *former, const char *forebear, const char *name) {
    static const char *const settled[] = {"model", "version", "seed", "season", "size"};
    for (int i = 0; i < COUNT_OF(settled); i++) {
        if (strcmp(name, settled[i]) == 0) {
            return false;
        }
    }
    for (int i = 0; i < former->count; i++) {
        const char *text = former->items[i].text;
        if (are_of_a_kind(text, forebear) && field_of(text, name).length == 0) {
            return false;
        }
    }
    return true;
}

SceneryRecipe looks_inherit(const TextSet *former, const SceneryRecipe *plain) {
    SceneryRecipe heir = scenery_recipe_copy(plain);
    char *text = scenery_recipe_to_text(plain);
    const char *forebear = forebear_of(former, text);
    free(text);
    if (!forebear) {
        return heir;
    }
    Error unfit;
    RecipeField field;
    for (const char *rest = forebear; recipe_field_next(&rest, &field);) {
        if (is_inherited(former, forebear, field.name)) {
            scenery_recipe_set(&heir, &field, &unfit);
        }
    }
    // Some fields may have been sound only beside one that was not inherited.
    if (!scenery_recipe_check(&heir, &unfit)) {
        scenery_recipe_free(&heir);
        return scenery_recipe_copy(plain);
    }
    return heir;
}
