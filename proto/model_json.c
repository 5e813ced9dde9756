#include "proto/model_json.h"

#include "proto/params_json.h"

static const SceneryModel *model_of(const json_t *object, Error *error) {
    const char *name = json_string_value(json_object_get(object, "model"));
    const json_t *version = json_object_get(object, "version");
    double number = json_number_value(version);
    const SceneryModel *model = NULL;
    if (!name) {
        error_set(error, ERROR_INVALID, "a recipe is a JSON object with its name in 'model'");
    } else if (!scenery_model_find(name, SCENERY_NEWEST)) {
        error_set(error, ERROR_INVALID, "unknown model '%.60s'", name);
    } else if (version && (number < 1 || number > INT32_MAX || number != (int)number)) {
        error_set(error, ERROR_INVALID, "%s: 'version' must be a whole number from 1", name);
    } else {
        model = scenery_model_find(name, (int)number);
        if (!model) {
            error_set(error, ERROR_INVALID, "version %.0f of model '%s' needs a newer Knoll",
                      number, name);
        }
    }
    return model;
}

bool scenery_recipe_from_json(const json_t *object, SceneryRecipe *recipe, Error *error) {
    *recipe = (SceneryRecipe){0};
    const SceneryModel *model = model_of(object, error);
    if (!model) {
        return false;
    }
    *recipe = scenery_recipe_new(model);
    json_t *fields = json_copy((json_t *)object);
    json_object_del(fields, "version");
    bool read = params_from_json(model->params, fields, "model", recipe->args, error) &&
                scenery_recipe_check(recipe, error);
    json_decref(fields);
    if (!read) {
        error_prefix(error, "%s: ", model->name);
        scenery_recipe_free(recipe);
    }
    return read;
}

json_t *scenery_recipe_to_json(const SceneryRecipe *recipe) {
    const SceneryModel *model = recipe->model;
    json_t *object = json_pack("{s:s, s:i}", "model", model->name, "version", model->version);
    params_to_json(model->params, recipe->args, object);

    SceneryRecipe plain = scenery_recipe_new(model);
    json_t *defaults = json_object();
    params_to_json(model->params, plain.args, defaults);
    const char *name;
    json_t *value;
    json_object_foreach(defaults, name, value) {
        if (json_equal(value, json_object_get(object, name))) {
            json_object_del(object, name);
        }
    }
    json_decref(defaults);
    scenery_recipe_free(&plain);
    return object;
}

json_t *scenery_models_describe(void) {
    json_t *list = json_array();
    for (const SceneryModel *const *row = scenery_models; *row; row++) {
        const SceneryModel *model = *row;
        if (scenery_model_find(model->name, SCENERY_NEWEST) == model) {
            json_array_append_new(list,
                                  json_pack("{s:s, s:i, s:s, s:o}", "name", model->name, "version",
                                            model->version, "summary", model->summary, "params",
                                            params_describe(model->params)));
        }
    }
    return list;
}
