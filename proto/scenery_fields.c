#include "proto/scenery_fields.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/history/history.h"
#include "common/scenery/object.h"
#include "common/scenery/recipe_text.h"
#include "proto/model_json.h"

#include <math.h>
#include <string.h>

enum {
    MAX_OBJECT_BYTES = 64 * 1024,
    MAX_OBJECT_DEPTH = 16,
};

static bool check_list(const Param *param, const json_t *value, const char *of, Error *error) {
    size_t count = json_array_size(value);
    return (json_is_array(value) && count >= param->required && count <= (size_t)param->most) ||
           fail(error, ERROR_INVALID, "'%s' must be a list of %d to %d %s", param->name,
                param->required, param->most, of);
}

static bool is_whole(double number, double least, double most) {
    return number == floor(number) && number >= least && number <= most;
}

static bool read_ids(const Param *param, const json_t *value, Ids *ids, Error *error) {
    if (!check_list(param, value, "ids", error)) {
        return false;
    }
    size_t count = json_array_size(value);
    ids->items = memory_new(count, sizeof *ids->items);
    for (size_t i = 0; i < count; i++) {
        double id = json_number_value(json_array_get(value, i));
        if (!is_whole(id, 1, (double)SCENERY_MAX_ID)) {
            return fail(error, ERROR_INVALID, "'%s' must hold whole numbers from 1 up",
                        param->name);
        }
        ids->items[i] = (int64_t)id;
    }
    qsort(ids->items, count, sizeof *ids->items, compare_ids);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || ids->items[i] != ids->items[ids->count - 1]) {
            ids->items[ids->count++] = ids->items[i];
        }
    }
    return true;
}

static bool put_canonical(Buffer *text, const json_t *value, int depth);

static bool put_members(Buffer *text, const json_t *object, int depth) {
    const char **keys = memory_new(json_object_size(object), sizeof *keys);
    size_t count = 0;
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)object, key, member) {
        keys[count++] = key;
    }
    text_sort(keys, count);
    bool is_put = true;
    buffer_append(text, "{", 1);
    for (size_t i = 0; is_put && i < count; i++) {
        json_t *name = json_string(keys[i]);
        buffer_append(text, ",", i > 0);
        json_append_to(text, name);
        buffer_append(text, ":", 1);
        json_decref(name);
        is_put = put_canonical(text, json_object_get(object, keys[i]), depth + 1);
    }
    buffer_append(text, "}", 1);
    free(keys);
    return is_put;
}

// The text goes into the world's hash, so it must not depend on how a version of jansson writes
// numbers. False if it is nested too deeply.
static bool put_canonical(Buffer *text, const json_t *value, int depth) {
    bool is_put = depth <= MAX_OBJECT_DEPTH;
    if (json_is_object(value)) {
        is_put = is_put && put_members(text, value, depth);
    } else if (json_is_array(value)) {
        buffer_append(text, "[", 1);
        for (size_t i = 0; is_put && i < json_array_size(value); i++) {
            buffer_append(text, ",", i > 0);
            is_put = put_canonical(text, json_array_get(value, i), depth + 1);
        }
        buffer_append(text, "]", 1);
    } else if (json_is_number(value)) {
        recipe_put_number(text, json_number_value(value));
    } else {
        json_append_to(text, value);
    }
    return is_put;
}

static bool read_object(const Param *param, const json_t *value, char **field, Error *error) {
    Buffer text = {0};
    bool fits =
        json_is_object(value) && put_canonical(&text, value, 1) && text.size <= MAX_OBJECT_BYTES;
    buffer_append(&text, "", 1);
    *field = (char *)text.bytes;
    return fits || fail(error, ERROR_INVALID,
                        "'%s' must be a JSON object of at most %d KB, nested at most %d deep",
                        param->name, MAX_OBJECT_BYTES / 1024, MAX_OBJECT_DEPTH);
}

static bool read_recipes(const Param *param, const json_t *value, Texts *texts, Error *error) {
    if (!check_list(param, value, "recipes", error)) {
        return false;
    }
    texts->items = memory_new(json_array_size(value), sizeof *texts->items);
    for (size_t i = 0; i < json_array_size(value); i++) {
        SceneryRecipe recipe;
        if (!scenery_recipe_from_json(json_array_get(value, i), &recipe, error)) {
            error_prefix(error, "recipe %zu: ", i);
            return false;
        }
        texts->items[texts->count++] = scenery_recipe_to_text(&recipe);
        scenery_recipe_free(&recipe);
    }
    return true;
}

static bool read_stance(const Param *param, const json_t *value, Stance *stance) {
    double numbers[] = {0, 0, 0, 1, 0};
    int count = (int)json_array_size(value);
    bool fits = count >= 2 && count <= COUNT_OF(numbers);
    for (int i = 0; fits && i < count; i++) {
        const json_t *number = json_array_get(value, i);
        numbers[i] = json_number_value(number) + 0.0;
        fits = json_is_number(number) && numbers[i] >= param->min && numbers[i] <= param->max;
    }
    if (!fits || !is_whole(numbers[4], INT32_MIN, INT32_MAX)) {
        return false;
    }
    *stance = (Stance){numbers[0], numbers[1], numbers[2], numbers[3], (int)numbers[4]};
    return true;
}

static bool read_stances(const Param *param, const json_t *value, Stances *stances, Error *error) {
    if (!check_list(param, value, "placements", error)) {
        return false;
    }
    stances->count = (int)json_array_size(value);
    stances->items = memory_new(stances->count, sizeof(Stance));
    for (int i = 0; i < stances->count; i++) {
        if (!read_stance(param, json_array_get(value, i), &stances->items[i])) {
            return fail(error, ERROR_INVALID,
                        "object %d in '%s' must be [x, y], with its turn, its scale and its "
                        "recipe's index after them if need be",
                        i + 1, param->name);
        }
    }
    return true;
}

bool scenery_field_from_json(const Param *param, const json_t *value, void *field, Error *error) {
    switch (param->type) {
    case PARAM_IDS:
        return read_ids(param, value, field, error);
    case PARAM_OBJECT:
        return read_object(param, value, field, error);
    case PARAM_RECIPES:
        return read_recipes(param, value, field, error);
    default:
        return read_stances(param, value, field, error);
    }
}

json_t *json_from_recipe(const char *text) {
    json_t *json = text ? json_loads(text, 0, NULL) : NULL;
    return json ? json : json_null();
}

static json_t *stance_to_json(const Stance *stance) {
    return json_pack("[o, o, o, o, i]", json_from_double(stance->x), json_from_double(stance->y),
                     json_from_double(stance->turn), json_from_double(stance->scale),
                     stance->recipe);
}

json_t *scenery_field_to_json(const Param *param, const void *field) {
    if (param->type == PARAM_OBJECT) {
        return json_from_recipe(*(char *const *)field);
    }
    json_t *list = json_array();
    const Ids *ids = field;
    for (int i = 0; param->type == PARAM_IDS && i < ids->count; i++) {
        json_array_append_new(list, json_integer(ids->items[i]));
    }
    const Texts *texts = field;
    for (int i = 0; param->type == PARAM_RECIPES && i < texts->count; i++) {
        json_array_append_new(list, json_from_recipe(texts->items[i]));
    }
    const Stances *stances = field;
    for (int i = 0; param->type == PARAM_PLACEMENTS && i < stances->count; i++) {
        json_array_append_new(list, stance_to_json(&stances->items[i]));
    }
    if (json_array_size(list) == 0) {
        json_decref(list);
        return json_null();
    }
    return list;
}
