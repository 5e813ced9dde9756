// The JSON of the types of field that scenery's operations have: ids, objects, recipes and
// placements.
#pragma once

#include "common/base/param.h"
#include "proto/json.h"

// After a failure the field may hold memory, for params_free().
bool scenery_field_from_json(const Param *param, const json_t *value, void *field, Error *error);

// A null if it is empty.
json_t *scenery_field_to_json(const Param *param, const void *field);

// Of a recipe's text, or an object's.
json_t *json_from_recipe(const char *text);
