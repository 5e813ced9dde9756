#include "common/base/memory.h"
#include "common/base/print.h"
#include "common/base/text_set.h"
#include "common/ops/scenery/choice.h"
#include "common/scenery/model.h"
#include "common/scenery/recipe_text.h"

#include <math.h>
#include <string.h>

typedef struct {
    Choice choice;
    char model[PARAM_TEXT_SIZE];
    char species[PARAM_TEXT_SIZE];
    char *set; // or NULL
    double taller;
    double fuller;
    char *recipe; // or NULL
} Regrow;

static const Param params[] = {
    CHOICE_PARAMS(Regrow),
    {PARAM(Regrow, model, PARAM_TEXT), .help = "Changes only objects of this model"},
    {PARAM(Regrow, species, PARAM_TEXT), .help = "Changes only trees of this species"},
    {PARAM(Regrow, set, PARAM_OBJECT),
     .help = "New parameters, for each object whose model has them; null is the default"},
    {PARAM(Regrow, taller, PARAM_NUMBER), .min = 0.01, .max = 100, .fallback = 1,
     .help = "Multiplies each object's height"},
    {PARAM(Regrow, fuller, PARAM_NUMBER), .min = 0.01, .max = 100, .fallback = 1,
     .help = "Multiplies each plant's fullness"},
    {PARAM(Regrow, recipe, PARAM_OBJECT), .help = "A new recipe for the groups themselves"},
    {0},
};

// Passes if any model that may be meant takes the field. Else the error is of one that has it.
static bool check_field(const RecipeField *field, const char *only_model, Error *error) {
    error_set(error, ERROR_INVALID, "unknown field '%s'", field->name);
    for (const SceneryModel *const *model = scenery_models; *model; model++) {
        bool is_meant = !only_model[0] || strcmp(only_model, (*model)->name) == 0;
        if (is_meant && params_find((*model)->params, field->name)) {
            SceneryRecipe recipe = scenery_recipe_new(*model);
            bool is_taken =
                scenery_recipe_set(&recipe, field, error) && scenery_recipe_check(&recipe, error);
            scenery_recipe_free(&recipe);
            if (is_taken) {
                return true;
            }
        }
    }
    error_prefix(error, "'set': ");
    return false;
}

static bool check_species(const char *name, Error *error) {
    const Param *species =
        params_find(scenery_model_find("tree", SCENERY_NEWEST)->params, "species");
    for (const char *const *choice = species->choices; name[0] && *choice; choice++) {
        if (strcasecmp(*choice, name) == 0) {
            return true;
        }
    }
    return !name[0] || fail(error, ERROR_INVALID, "unknown species '%.60s'", name);
}

static bool check(const void *args, const Grid *grid, Error *error) {
    (void)grid;
    const Regrow *regrow = args;
    bool is_sound = choice_check(&regrow->choice, error) &&
                    choice_check_model(regrow->model, error) &&
                    check_species(regrow->species, error) &&
                    (!regrow->recipe || scenery_check_group_recipe(regrow->recipe, error));
    RecipeField field;
    for (const char *rest = regrow->set; is_sound && rest && recipe_field_next(&rest, &field);) {
        is_sound = check_field(&field, regrow->model, error);
    }
    return is_sound;
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)grid;
    return (Footprint){.writes.aisles = choice_aisles(&((const Regrow *)args)->choice)};
}

static bool is_meant(const Regrow *regrow, const SceneryRecipe *recipe) {
    if (regrow->model[0] && strcmp(regrow->model, recipe->model->name) != 0) {
        return false;
    }
    const Param *species = params_find(recipe->model->params, "species");
    const int *choice = species ? param_field(species, recipe->args) : NULL;
    return !regrow->species[0] ||
           (choice && *choice >= 0 && strcasecmp(species->choices[*choice], regrow->species) == 0);
}

// `unset` stands for a range that was not given. The result is in thousandths, to keep it short.
static void multiply(SceneryRecipe *recipe, const char *name, double factor, double unset) {
    const Param *param = params_find(recipe->model->params, name);
    if (factor == 1 || !param || param->type != PARAM_RANGE) {
        return;
    }
    double *range = param_field(param, recipe->args);
    for (int i = 0; i < 2; i++) {
        double product = (isnan(range[i]) ? unset : range[i]) * factor;
        range[i] = clamp(round_even(product * 1000) / 1000, param->min, param->max);
    }
}

// A new string; NULL if the recipe is not meant, or would not pass its model's check.
static char *regrown(const Regrow *regrow, const char *text) {
    SceneryRecipe recipe;
    Error unfit;
    if (!scenery_recipe_from_text(text, &recipe, &unfit) || !is_meant(regrow, &recipe)) {
        scenery_recipe_free(&recipe);
        return NULL;
    }
    RecipeField field;
    for (const char *rest = regrow->set; rest && recipe_field_next(&rest, &field);) {
        // A field that this model does not take is meant for another.
        scenery_recipe_set(&recipe, &field, &unfit);
    }
    if (scenery_recipe_check(&recipe, &unfit)) {
        multiply(&recipe, "height", regrow->taller, scenery_extent(&recipe).top);
        multiply(&recipe, "fullness", regrow->fuller, 1);
    }
    char *result = scenery_recipe_check(&recipe, &unfit) ? scenery_recipe_to_text(&recipe) : NULL;
    scenery_recipe_free(&recipe);
    return result;
}

// The name of the season in `set`, in its own spelling; or NULL.
static const char *season_given(const Regrow *regrow) {
    const char *name = NULL;
    RecipeField field;
    for (const char *rest = regrow->set; rest && recipe_field_next(&rest, &field);) {
        if (strcmp(field.name, "season") == 0) {
            SceneryRecipe tree = scenery_recipe_new(scenery_model_find("tree", SCENERY_NEWEST));
            const Param *season = params_find(tree.model->params, field.name);
            scenery_recipe_set(&tree, &field, &(Error){0});
            name = season->choices[*(const int *)param_field(season, tree.args)];
            scenery_recipe_free(&tree);
        }
    }
    return name;
}

// A group's recipe follows its objects as far as it can, so that laying it out again keeps the
// change: in its `season`, and a forest in its `scale`. A new string; NULL if it stays as it is.
static char *group_regrown(const Regrow *regrow, const char *text) {
    const char *season = season_given(regrow);
    bool is_scaled = regrow->taller != 1 && scenery_text_has(text, "model", "forest");
    if (regrow->model[0] || regrow->species[0] || !(season || is_scaled)) {
        return NULL;
    }
    Buffer result = {0};
    const char *copied = text;
    RecipeField field;
    while (recipe_field_next(&text, &field)) {
        double scale =
            is_scaled && strcmp(field.name, "scale") == 0 ? strtod(field.value, NULL) : 0;
        bool is_season = season && strcmp(field.name, "season") == 0;
        if (is_season || scale > 0) {
            buffer_append(&result, copied, (size_t)(field.value - copied));
            copied = text;
        }
        if (is_season) {
            buffer_print(&result, "\"%s\"", season);
        } else if (scale > 0) {
            recipe_put_number(&result, clamp(round_even(scale * regrow->taller * 1000) / 1000,
                                             FOREST_MIN_SCALE, FOREST_MAX_SCALE));
        }
    }
    buffer_append(&result, copied, strlen(copied) + 1);
    return (char *)result.bytes;
}

// A forest has few recipes, and each is worked out once.
typedef struct {
    const Regrow *regrow;
    char *(*grow)(const Regrow *regrow, const char *text);
    TextSet old;
    char **results; // one for each of `old`
} Nursery;

static const char *recipe_after(Nursery *nursery, const char *text) {
    int known = nursery->old.count;
    int index = text_set_add(&nursery->old, text);
    if (index == known) {
        nursery->results = memory_grow(nursery->results, known, sizeof(char *));
        nursery->results[index] = nursery->grow(nursery->regrow, text);
    }
    return nursery->results[index] ? nursery->results[index] : text;
}

static void nursery_free(Nursery *nursery) {
    for (int i = 0; i < nursery->old.count; i++) {
        free(nursery->results[i]);
    }
    free(nursery->results);
    text_set_free(&nursery->old);
}

typedef struct {
    const Regrow *regrow;
    Nursery objects, groups;
} Regrowth;

static bool regrow_object(void *context, SceneryObject *object) {
    Regrowth *regrowth = context;
    const Regrow *regrow = regrowth->regrow;
    if (!choice_has(&regrow->choice, object)) {
        return true;
    }
    if (!scenery_is_group(object)) {
        object->recipe = recipe_after(&regrowth->objects, object->recipe);
    } else {
        object->recipe =
            regrow->recipe ? regrow->recipe : recipe_after(&regrowth->groups, object->recipe);
    }
    return true;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    Regrowth regrowth = {
        .regrow = args,
        .objects = {.regrow = args, .grow = regrown},
        .groups = {.regrow = args, .grow = group_regrown},
    };
    uint64_t aisles = choice_aisles(&regrowth.regrow->choice);
    bool done = progress_check(progress, error) &&
                scenery_edit(terrain, aisles, regrow_object, &regrowth, error);
    nursery_free(&regrowth.objects);
    nursery_free(&regrowth.groups);
    return done;
}

const OpType op_regrow = {
    .name = "regrow",
    .version = 1,
    .summary = "Changes the parameters of scenery, where it stands",
    .params = params,
    .args_size = sizeof(Regrow),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
