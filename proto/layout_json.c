#include "proto/layout_json.h"

#include "common/base/memory.h"
#include "common/base/spelling.h"
#include "common/layout/mix.h"
#include "proto/model_json.h"
#include "proto/params_json.h"

static const Layout *layout_of(const json_t *recipe, Error *error) {
    const char *name = json_text_at(recipe, "model");
    const Layout *layout = layout_find(name);
    if (!layout) {
        error_set(error, ERROR_INVALID, "'model' must name a layout, not '%.40s'", name);
        Spelling spelling = {.typed = name};
        for (const Layout *const *row = layouts; *row; row++) {
            spelling_offer(&spelling, (*row)->name);
        }
        spelling_advise(&spelling, error);
    }
    return layout;
}

static bool define_species(Site *site, json_t *defined, Error *error) {
    if (defined && !json_is_object(defined) && !json_is_null(defined)) {
        return fail(error, ERROR_INVALID, "'defined' must be an object of recipes, by name");
    }
    const char *name;
    json_t *json;
    json_object_foreach(defined, name, json) {
        SceneryRecipe recipe = {0};
        bool is_defined = scenery_recipe_from_json(json, &recipe, error) &&
                          species_define(site, name, &recipe, error);
        scenery_recipe_free(&recipe);
        if (!is_defined) {
            error_prefix(error, "species '%.40s': ", name);
            return false;
        }
    }
    return true;
}

static bool check_and_lay_out(const Layout *layout, const void *args, Site *site, Error *error) {
    if (layout->check && !layout->check(args, site, error)) {
        return false;
    }
    layout->lay_out(args, site);
    *error = site->error;
    return site_is_sound(site);
}

bool layout_run_json(Site *site, const json_t *recipe, Error *error) {
    const Layout *layout = layout_of(recipe, error);
    if (!layout) {
        return false;
    }
    json_t *fields = json_copy((json_t *)recipe);
    json_object_del(fields, "defined");
    void *args = memory_new(1, layout->args_size);
    bool is_done = define_species(site, json_object_get(recipe, "defined"), error) &&
                   params_from_json(layout->params, fields, "model", args, error);
    if (is_done) {
        is_done = check_and_lay_out(layout, args, site, error);
        params_free(layout->params, args);
    }
    free(args);
    json_decref(fields);
    if (!is_done) {
        error_prefix(error, "%s: ", layout->name);
    }
    return is_done;
}

json_t *layout_recipe_of(const Group *group) {
    json_t *recipe = json_pack("{s:s}", "model", group->layout->name);
    params_to_json(group->layout->params, group->args, recipe);
    json_t *defined = json_object();
    Mix mix;
    if (mix_read(group->site, json_text_at(recipe, "species"), &mix, &(Error){0})) {
        for (int i = 0; i < mix.count; i++) {
            const SceneryRecipe *own = species_own(group->site, mix.parts[i].name);
            if (own) {
                json_object_set_new(defined, mix.parts[i].name, scenery_recipe_to_json(own));
            }
        }
    }
    if (json_object_size(defined) > 0) {
        json_object_set(recipe, "defined", defined);
    }
    json_decref(defined);
    return recipe;
}

// A list of numbers, x and y by turns.
static void move_numbers(json_t *numbers, double east, double south) {
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        double moved = json_number_value(json_array_get(numbers, i)) + (i % 2 ? south : east);
        json_array_set_new(numbers, i, json_from_double(moved));
    }
}

void layout_move_recipe(json_t *recipe, double east, double south) {
    move_numbers(json_object_get(recipe, "at"), east, south);
    move_numbers(json_object_get(recipe, "box"), east, south);
    static const char *const lists[] = {"polygon", "line"};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        json_t *points = json_object_get(recipe, lists[i]);
        for (size_t j = 0; j < json_array_size(points); j++) {
            move_numbers(json_array_get(points, j), east, south);
        }
    }
}

bool layout_add_roads(Site *site, const json_t *roads, Error *error) {
    for (size_t i = 0; i < json_array_size(roads); i++) {
        Road road;
        if (!params_from_json(op_road.params, json_array_get(roads, i), "op", &road, error)) {
            return false;
        }
        site_add_road(site, &road);
        params_free(op_road.params, &road);
    }
    return true;
}

json_t *layouts_describe(void) {
    json_t *list = json_array();
    for (const Layout *const *row = layouts; *row; row++) {
        json_array_append_new(list, json_pack("{s:s, s:s, s:o}", "name", (*row)->name, "summary",
                                              (*row)->summary, "params",
                                              params_describe((*row)->params)));
    }
    return list;
}
