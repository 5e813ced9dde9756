// The reading half of params_json.h.
#include "proto/params_json.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/scenery_fields.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool must_be(const Param *param, const char *what, Error *error) {
    return fail(error, ERROR_INVALID, "'%s' must be %s", param->name, what);
}

static bool read_number(const Param *param, const json_t *value, double *number, Error *error) {
    if (!json_is_number(value)) {
        return must_be(param, "a number", error);
    }
    // Adding zero turns -0 into 0, which is how it would be read back from the log.
    *number = json_number_value(value) + 0.0;
    if (*number < param->min || *number > param->max) {
        return fail(error, ERROR_INVALID, "'%s' must be from %.10g to %.10g%s%s, not %.10g",
                    param->name, param->min, param->max, param->unit ? " " : "",
                    param->unit ? param->unit : "", *number);
    }
    return true;
}

static bool read_integer(const Param *param, const json_t *value, int64_t *integer, Error *error) {
    double number;
    if (!read_number(param, value, &number, error)) {
        return false;
    }
    *integer = (int64_t)number;
    return number == floor(number) || must_be(param, "a whole number", error);
}

static bool read_choice(const Param *param, const json_t *value, int *choice, Error *error) {
    char list[200] = "one of";
    for (int i = 0; param->choices[i]; i++) {
        if (json_is_string(value) && strcasecmp(json_string_value(value), param->choices[i]) == 0) {
            *choice = i;
            return true;
        }
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s %s", i ? "," : "", param->choices[i]);
    }
    if (!json_is_string(value)) {
        return must_be(param, list, error);
    }
    return fail(error, ERROR_INVALID, "'%s' must be %s, not '%.60s'", param->name, list,
                json_string_value(value));
}

static bool read_text(const Param *param, const json_t *value, char *text, Error *error) {
    size_t most = param->most ? param->most : PARAM_TEXT_SIZE - 1;
    if (!json_is_string(value) || json_string_length(value) > most) {
        return fail(error, ERROR_INVALID, "'%s' must be text of at most %zu bytes", param->name,
                    most);
    }
    text_copy(text, most + 1, json_string_value(value));
    return true;
}

// Whether it is a list of `fewest` to `most` numbers.
static bool is_numbers(const json_t *value, size_t fewest, size_t most) {
    size_t count = json_array_size(value);
    bool fits = count >= fewest && count <= most;
    for (size_t i = 0; fits && i < count; i++) {
        fits = json_is_number(json_array_get(value, i));
    }
    return fits;
}

static bool read_pair(const Param *param, const json_t *value, double *pair, Error *error) {
    bool is_single = param->type != PARAM_PAIR && json_is_number(value);
    if (!is_single && !is_numbers(value, 2, 2)) {
        return must_be(param, "a pair of numbers", error);
    }
    return read_number(param, is_single ? value : json_array_get(value, 0), &pair[0], error) &&
           read_number(param, is_single ? value : json_array_get(value, 1), &pair[1], error);
}

static bool read_range(const Param *param, const json_t *value, double *range, Error *error) {
    if (!json_is_number(value) && !is_numbers(value, 2, 2)) {
        return must_be(param, "a number, or a range [low, high]", error);
    }
    return read_pair(param, value, range, error) &&
           (range[0] <= range[1] || must_be(param, "[low, high], with the lower first", error));
}

static bool read_size(const Param *param, const json_t *value, int *size, Error *error) {
    if (!is_numbers(value, 2, 2)) {
        return must_be(param, "[width, height]", error);
    }
    for (int i = 0; i < 2; i++) {
        int64_t side;
        if (!read_integer(param, json_array_get(value, i), &side, error)) {
            return false;
        }
        size[i] = (int)side;
    }
    return true;
}

static bool read_box(const Param *param, const json_t *value, double *box, Error *error) {
    bool read = is_numbers(value, 4, 4) || must_be(param, "four numbers", error);
    for (int i = 0; read && i < 4; i++) {
        read = read_number(param, json_array_get(value, i), &box[i], error);
    }
    return read;
}

static bool read_position(const Param *param, const json_t *value, Point *point, Error *error) {
    if (!is_numbers(value, 3, 3)) {
        return must_be(param, param->type == PARAM_PATH ? "a list of [x, y, z]" : "[x, y, z]",
                       error);
    }
    return read_number(param, json_array_get(value, 0), &point->x, error) &&
           read_number(param, json_array_get(value, 1), &point->y, error) &&
           read_number(param, json_array_get(value, 2), &point->z, error);
}

static bool read_point(const Param *param, const json_t *value, Point *point, Error *error) {
    if (param->type == PARAM_PATH) {
        return read_position(param, value, point, error);
    }
    bool is_dab = param->type == PARAM_DABS;
    if (!is_numbers(value, 2, is_dab ? 3 : 2)) {
        return must_be(param, is_dab ? "a list of [x, y] or [x, y, pressure]" : "a list of [x, y]",
                       error);
    }
    if (is_dab) {
        const json_t *pressure = json_array_get(value, 2);
        point->z = pressure ? json_number_value(pressure) + 0.0 : 1;
        if (point->z < 0 || point->z > 1) {
            return fail(error, ERROR_INVALID, "a pressure in '%s' must be from 0 to 1, not %g",
                        param->name, point->z);
        }
    }
    return read_number(param, json_array_get(value, 0), &point->x, error) &&
           read_number(param, json_array_get(value, 1), &point->y, error);
}

static bool read_points(const Param *param, const json_t *value, Points *points, Error *error) {
    size_t count = json_array_size(value);
    size_t fewest = param->required ? 1 : 0;
    if (!json_is_array(value) || count < fewest || count > (size_t)param->most) {
        return fail(error, ERROR_INVALID, "'%s' must be a list of %zu to %d points", param->name,
                    fewest, param->most);
    }
    *points = (Points){.items = memory_new(count, sizeof(Point)), .count = (int)count};
    for (size_t i = 0; i < count; i++) {
        if (!read_point(param, json_array_get(value, i), &points->items[i], error)) {
            return false;
        }
    }
    return true;
}

// A size may also be given as it is typed in a flag: "513x513".
static bool read_typed_size(const Param *param, const char *text, int *size, Error *error) {
    json_t *object = json_object();
    bool read = param_set_from_text(param, text, object, error) &&
                read_size(param, json_object_get(object, param->name), size, error);
    json_decref(object);
    return read;
}

static bool read_field(const Param *param, const json_t *value, void *field, Error *error) {
    switch (param->type) {
    case PARAM_NUMBER:
        return read_number(param, value, field, error);
    case PARAM_INTEGER:
        return read_integer(param, value, field, error);
    case PARAM_FLAG:
        *(bool *)field = json_is_true(value);
        return json_is_boolean(value) || must_be(param, "true or false", error);
    case PARAM_CHOICE:
        return read_choice(param, value, field, error);
    case PARAM_TEXT:
        return read_text(param, value, field, error);
    case PARAM_PAIR:
    case PARAM_SCALE:
        return read_pair(param, value, field, error);
    case PARAM_RANGE:
        return read_range(param, value, field, error);
    case PARAM_SIZE:
        return json_is_string(value)
                   ? read_typed_size(param, json_string_value(value), field, error)
                   : read_size(param, value, field, error);
    case PARAM_BOX:
        return read_box(param, value, field, error);
    case PARAM_POINT:
        return read_position(param, value, field, error);
    case PARAM_POINTS:
    case PARAM_DABS:
    case PARAM_PATH:
        return read_points(param, value, field, error);
    case PARAM_IDS:
    case PARAM_OBJECT:
    case PARAM_RECIPES:
    case PARAM_PLACEMENTS:
        return scenery_field_from_json(param, value, field, error);
    }
    return must_be(param, "of a known type", error);
}

static bool check_field_names(const Param *params, const json_t *object, const char *tag,
                              Error *error) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)object, name, value) {
        const Param *param = params_find(params, name);
        bool is_known =
            (param && strcmp(name, param->name) == 0) || (tag && strcmp(name, tag) == 0);
        if (!is_known) {
            return fail(error, ERROR_INVALID, "unknown field '%.60s'", name);
        }
    }
    return true;
}

bool params_from_known(const Param *params, const json_t *object, void *values, Error *error) {
    params_reset(params, values);
    if (!json_is_object(object)) {
        return fail(error, ERROR_INVALID, "expected a JSON object");
    }
    bool read = true;
    for (const Param *param = params; read && param->name; param++) {
        const json_t *value = json_object_get(object, param->name);
        if (value && !json_is_null(value)) {
            read = read_field(param, value, param_field(param, values), error);
        } else if (param->required) {
            read = fail(error, ERROR_INVALID, "'%s' is missing", param->name);
        }
    }
    if (!read) {
        params_free(params, values);
    }
    return read;
}

bool params_from_json(const Param *params, const json_t *object, const char *tag, void *values,
                      Error *error) {
    params_reset(params, values);
    return check_field_names(params, object, tag, error) &&
           params_from_known(params, object, values, error);
}
