// The writing half of params_json.h.
#include "proto/params_json.h"

#include "proto/scenery_fields.h"

#include <math.h>

static const char *const type_names[] = {
    [PARAM_NUMBER] = "number",
    [PARAM_INTEGER] = "integer",
    [PARAM_FLAG] = "flag",
    [PARAM_CHOICE] = "choice",
    [PARAM_TEXT] = "text",
    [PARAM_PAIR] = "pair",
    [PARAM_SCALE] = "scale",
    [PARAM_SIZE] = "size",
    [PARAM_POINTS] = "points",
    [PARAM_DABS] = "dabs",
    [PARAM_POINT] = "point",
    [PARAM_BOX] = "box",
    [PARAM_PATH] = "path",
    [PARAM_IDS] = "ids",
    [PARAM_OBJECT] = "object",
    [PARAM_RECIPES] = "recipes",
    [PARAM_PLACEMENTS] = "placements",
    [PARAM_RANGE] = "range",
};

static json_t *pair_to_json(double first, double second) {
    return json_pack("[o, o]", json_from_double(first), json_from_double(second));
}

static json_t *box_to_json(const double box[4]) {
    if (isnan(box[0])) {
        return json_null();
    }
    return json_pack("[o, o, o, o]", json_from_double(box[0]), json_from_double(box[1]),
                     json_from_double(box[2]), json_from_double(box[3]));
}

static json_t *point_to_json(const Point *point) {
    if (isnan(point->x)) {
        return json_null();
    }
    return json_pack("[o, o, o]", json_from_double(point->x), json_from_double(point->y),
                     json_from_double(point->z));
}

static json_t *points_to_json(const Param *param, const Points *points) {
    json_t *list = json_array();
    for (int i = 0; i < points->count; i++) {
        const Point *point = &points->items[i];
        json_t *item = pair_to_json(point->x, point->y);
        if (param->type == PARAM_PATH || (param->type == PARAM_DABS && point->z != 1)) {
            json_array_append_new(item, json_from_double(point->z));
        }
        json_array_append_new(list, item);
    }
    return list;
}

// A null if the field holds "not given".
static json_t *field_to_json(const Param *param, const void *field) {
    const double *numbers = field;
    const int *integers = field;
    switch (param->type) {
    case PARAM_NUMBER:
        return json_from_double(numbers[0]);
    case PARAM_INTEGER:
        return json_integer(*(const int64_t *)field);
    case PARAM_FLAG:
        return json_boolean(*(const bool *)field);
    case PARAM_CHOICE:
        return integers[0] < 0 ? json_null() : json_string(param->choices[integers[0]]);
    case PARAM_TEXT:
        return json_string(field);
    case PARAM_PAIR:
    case PARAM_SCALE:
        return isnan(numbers[0]) ? json_null() : pair_to_json(numbers[0], numbers[1]);
    case PARAM_RANGE:
        return numbers[0] < numbers[1] ? pair_to_json(numbers[0], numbers[1])
                                       : json_from_double(numbers[0]);
    case PARAM_SIZE:
        return integers[0] == 0 ? json_null() : pair_to_json(integers[0], integers[1]);
    case PARAM_BOX:
        return box_to_json(numbers);
    case PARAM_POINT:
        return point_to_json(field);
    case PARAM_POINTS:
    case PARAM_DABS:
    case PARAM_PATH:
        return points_to_json(param, field);
    case PARAM_IDS:
    case PARAM_OBJECT:
    case PARAM_RECIPES:
    case PARAM_PLACEMENTS:
        return scenery_field_to_json(param, field);
    }
    return json_null();
}

void params_to_json(const Param *params, const void *values, json_t *object) {
    for (const Param *param = params; param->name; param++) {
        json_t *value = field_to_json(param, param_field(param, values));
        if (!json_is_null(value)) {
            json_object_set_new(object, param->name, value);
        }
    }
}

static json_t *default_to_json(const Param *param) {
    if (param->required) {
        return json_null();
    }
    Param alone[2] = {*param};
    alone[0].offset = 0;
    _Alignas(max_align_t) char field[PARAM_TEXT_SIZE];
    params_reset(alone, field);
    return field_to_json(param, field);
}

static json_t *describe(const Param *param) {
    json_t *about =
        json_pack("{s:s, s:s, s:s?, s:b, s:o, s:s?}", "name", param->name, "type",
                  type_names[param->type], "unit", param->unit, "required", param->required,
                  "default", default_to_json(param), "help", param->help);
    if (param->min < param->max) {
        json_object_set_new(about, "min", json_from_double(param->min));
        json_object_set_new(about, "max", json_from_double(param->max));
    }
    if (param->choices) {
        json_t *choices = json_array();
        for (int i = 0; param->choices[i]; i++) {
            json_array_append_new(choices, json_string(param->choices[i]));
        }
        json_object_set_new(about, "choices", choices);
    }
    return about;
}

json_t *params_describe(const Param *params) {
    json_t *list = json_array();
    for (const Param *param = params; param->name; param++) {
        json_array_append_new(list, describe(param));
    }
    return list;
}
