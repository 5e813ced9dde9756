// Layouts as JSON: {"model": "forest", ...its fields}. A group keeps that as its recipe, along with
// `defined`, the recipes by name of any species of one's own that it uses.
#pragma once

#include "common/layout/layout.h"
#include "proto/json.h"

// Checks it, and lays it out. If it is refused at that check, the site stays sound.
bool layout_run_json(Site *site, const json_t *recipe, Error *error);

json_t *layout_recipe_of(const Group *group);

// Shifts the places in a recipe by that many metres.
void layout_move_recipe(json_t *recipe, double east, double south);

// Tells the site of a list of `road` operations that have been applied already.
bool layout_add_roads(Site *site, const json_t *roads, Error *error);

// [{name, summary, params}, ...]
json_t *layouts_describe(void);
