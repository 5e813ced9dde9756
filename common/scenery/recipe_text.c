#include "common/scenery/recipe_text.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void put(Buffer *text, const char *piece) {
    buffer_append(text, piece, strlen(piece));
}

void recipe_put_number(Buffer *text, double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", number + 0.0);
    if (strtod(digits, NULL) != number) {
        snprintf(digits, sizeof digits, "%.17g", number);
    }
    put(text, digits);
}

static void put_pair(Buffer *text, double first, double second) {
    put(text, "[");
    recipe_put_number(text, first);
    put(text, ",");
    recipe_put_number(text, second);
    put(text, "]");
}

static void put_points(Buffer *text, const Points *points) {
    put(text, "[");
    for (int i = 0; i < points->count; i++) {
        put(text, i ? "," : "");
        put_pair(text, points->items[i].x, points->items[i].y);
    }
    put(text, "]");
}

// No choice, and no text that a model accepts, needs an escape.
static void put_string(Buffer *text, const char *string) {
    put(text, "\"");
    put(text, string);
    put(text, "\"");
}

static void put_value(Buffer *text, const Param *param, const void *field) {
    const double *numbers = field;
    if (param->type == PARAM_INTEGER) {
        recipe_put_number(text, (double)*(const int64_t *)field);
    } else if (param->type == PARAM_FLAG) {
        put(text, *(const bool *)field ? "true" : "false");
    } else if (param->type == PARAM_CHOICE) {
        put_string(text, param->choices[*(const int *)field]);
    } else if (param->type == PARAM_TEXT) {
        put_string(text, field);
    } else if (param->type == PARAM_POINTS) {
        put_points(text, field);
    } else if (param->type == PARAM_NUMBER || numbers[0] == numbers[1]) {
        recipe_put_number(text, numbers[0]);
    } else {
        put_pair(text, numbers[0], numbers[1]);
    }
}

static bool is_default(const Param *param, const void *field) {
    const double *numbers = field;
    switch (param->type) {
    case PARAM_INTEGER:
        return (double)*(const int64_t *)field == param->fallback;
    case PARAM_FLAG:
        return *(const bool *)field == (param->fallback != 0);
    case PARAM_CHOICE:
        return *(const int *)field == (int)param->fallback;
    case PARAM_TEXT:
        return *(const char *)field == '\0';
    case PARAM_POINTS:
        return ((const Points *)field)->count == 0;
    default:
        return isnan(numbers[0]) || (numbers[0] == param->fallback &&
                                     (param->type == PARAM_NUMBER || numbers[1] == numbers[0]));
    }
}

char *scenery_recipe_to_text(const SceneryRecipe *recipe) {
    Buffer text = {0};
    put(&text, "{\"model\":");
    put_string(&text, recipe->model->name);
    put(&text, ",\"version\":");
    recipe_put_number(&text, recipe->model->version);
    for (const Param *param = recipe->model->params; param->name; param++) {
        const void *field = param_field(param, recipe->args);
        if (!is_default(param, field)) {
            put(&text, ",");
            put_string(&text, param->name);
            put(&text, ":");
            put_value(&text, param, field);
        }
    }
    buffer_append(&text, "}", 2);
    return (char *)text.bytes;
}

// Up to the comma or the brace that ends it.
static size_t value_length(const char *value) {
    const char *next = value;
    bool is_quoted = false;
    for (int depth = 0; *next && (is_quoted || depth > 0 || !strchr(",}", *next)); next++) {
        if (is_quoted && next[0] == '\\' && next[1]) {
            next++;
        } else if (*next == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted) {
            depth += (*next == '[' || *next == '{') - (*next == ']' || *next == '}');
        }
    }
    return (size_t)(next - value);
}

bool recipe_field_next(const char **rest, RecipeField *field) {
    const char *next = *rest;
    if ((next[0] != '{' && next[0] != ',') || next[1] != '"') {
        return false;
    }
    const char *end = strstr(next + 2, "\":");
    if (!end) {
        return false;
    }
    snprintf(field->name, sizeof field->name, "%.*s", (int)(end - next - 2), next + 2);
    field->value = end + 2;
    field->length = value_length(field->value);
    *rest = field->value + field->length;
    return true;
}

static bool value_is(const RecipeField *field, const char *word) {
    return field->length == strlen(word) && memcmp(field->value, word, field->length) == 0;
}

// False unless it is a short string with no escape.
static bool read_string(const RecipeField *field, char string[PARAM_TEXT_SIZE]) {
    size_t length = field->length;
    if (length < 2 || length > PARAM_TEXT_SIZE || field->value[0] != '"' ||
        strcspn(field->value + 1, "\"\\") != length - 2) {
        return false;
    }
    snprintf(string, PARAM_TEXT_SIZE, "%.*s", (int)length - 2, field->value + 1);
    return true;
}

bool scenery_text_has(const char *text, const char *name, const char *value) {
    RecipeField field;
    char string[PARAM_TEXT_SIZE];
    while (recipe_field_next(&text, &field)) {
        if (strcmp(field.name, name) == 0) {
            return read_string(&field, string) && strcasecmp(string, value) == 0;
        }
    }
    return false;
}

static bool skip(const char **next, char mark) {
    bool is_there = **next == mark;
    *next += is_there;
    return is_there;
}

static bool take_number(const char **next, const Param *param, double *number) {
    char *end;
    *number = strtod(*next, &end) + 0.0;
    bool is_sound = end > *next && *number >= param->min && *number <= param->max;
    *next = end;
    return is_sound;
}

static bool take_pair(const char **next, const Param *param, double *first, double *second) {
    return skip(next, '[') && take_number(next, param, first) && skip(next, ',') &&
           take_number(next, param, second) && skip(next, ']');
}

static bool take_points(const char **next, const Param *param, Points *points) {
    bool is_sound = skip(next, '[');
    while (is_sound && !skip(next, ']')) {
        Point point = {0};
        is_sound = points->count < param->most && (points->count == 0 || skip(next, ',')) &&
                   take_pair(next, param, &point.x, &point.y);
        points_add(points, point);
    }
    return is_sound;
}

static bool read_numbers(const Param *param, const RecipeField *field, void *value) {
    const char *next = field->value;
    double *numbers = value;
    bool is_sound;
    if (param->type == PARAM_POINTS) {
        is_sound = take_points(&next, param, value);
    } else if (param->type == PARAM_INTEGER) {
        double number;
        is_sound = take_number(&next, param, &number) && number == floor(number);
        *(int64_t *)value = is_sound ? (int64_t)number : 0;
    } else if (param->type == PARAM_RANGE && *next == '[') {
        is_sound = take_pair(&next, param, &numbers[0], &numbers[1]) && numbers[0] <= numbers[1];
    } else {
        is_sound = take_number(&next, param, &numbers[0]);
        numbers[1] = numbers[0];
    }
    return is_sound && next == field->value + field->length;
}

static bool read_choice(const Param *param, const RecipeField *field, int *choice) {
    char string[PARAM_TEXT_SIZE];
    *choice = 0;
    if (!read_string(field, string)) {
        return false;
    }
    while (param->choices[*choice] && strcasecmp(param->choices[*choice], string) != 0) {
        ++*choice;
    }
    return param->choices[*choice] != NULL;
}

static bool read_value(const Param *param, const RecipeField *field, void *value) {
    switch (param->type) {
    case PARAM_FLAG:
        *(bool *)value = value_is(field, "true");
        return *(bool *)value || value_is(field, "false");
    case PARAM_CHOICE:
        return read_choice(param, field, value);
    case PARAM_TEXT:
        return read_string(field, value);
    default:
        return read_numbers(param, field, value);
    }
}

static size_t size_of_field(ParamType type) {
    switch (type) {
    case PARAM_FLAG:
        return sizeof(bool);
    case PARAM_CHOICE:
        return sizeof(int);
    case PARAM_TEXT:
        return PARAM_TEXT_SIZE;
    case PARAM_POINTS:
        return sizeof(Points);
    case PARAM_RANGE:
        return 2 * sizeof(double);
    default:
        return sizeof(double);
    }
}

static bool refuse_value(const Param *param, const RecipeField *field, Error *error) {
    int shown = field->length < 60 ? (int)field->length : 60;
    if (param->min < param->max) {
        return fail(error, ERROR_INVALID, "'%s' takes numbers from %.10g to %.10g, not %.*s",
                    param->name, param->min, param->max, shown, field->value);
    }
    return fail(error, ERROR_INVALID, "'%s' cannot be %.*s", param->name, shown, field->value);
}

bool scenery_recipe_set(SceneryRecipe *recipe, const RecipeField *field, Error *error) {
    const Param *param = params_find(recipe->model->params, field->name);
    if (!param) {
        return fail(error, ERROR_NOT_FOUND, "unknown field '%s'", field->name);
    }
    Param alone[2] = {*param};
    alone[0].offset = 0;
    _Alignas(max_align_t) char value[PARAM_TEXT_SIZE] = {0};
    params_reset(alone, value);
    if (!value_is(field, "null") && !read_value(param, field, value)) {
        params_free(alone, value);
        return refuse_value(param, field, error);
    }
    void *own = param_field(param, recipe->args);
    params_free(alone, own);
    memcpy(own, value, size_of_field(param->type));
    return true;
}

// From the two fields that open the text; NULL if they name none.
static const SceneryModel *take_model(const char **text) {
    static const Param version_param = {.min = 1, .max = 1e6};
    RecipeField name;
    RecipeField version;
    char string[PARAM_TEXT_SIZE];
    double number;
    bool is_sound = recipe_field_next(text, &name) && strcmp(name.name, "model") == 0 &&
                    read_string(&name, string) && recipe_field_next(text, &version) &&
                    strcmp(version.name, "version") == 0 &&
                    take_number(&version.value, &version_param, &number);
    return is_sound ? scenery_model_find(string, (int)number) : NULL;
}

bool scenery_recipe_from_text(const char *text, SceneryRecipe *recipe, Error *error) {
    *recipe = (SceneryRecipe){0};
    const char *rest = text;
    const SceneryModel *model = take_model(&rest);
    if (!model) {
        return fail(error, ERROR_INVALID, "this Knoll has no model for the recipe %.60s", text);
    }
    *recipe = scenery_recipe_new(model);
    bool is_sound = true;
    RecipeField field;
    while (is_sound && recipe_field_next(&rest, &field)) {
        is_sound = scenery_recipe_set(recipe, &field, error);
    }
    is_sound = is_sound &&
               (strcmp(rest, "}") == 0 || fail(error, ERROR_INVALID, "the recipe is malformed")) &&
               scenery_recipe_check(recipe, error);
    if (!is_sound) {
        error->code = ERROR_INVALID;
        scenery_recipe_free(recipe);
    }
    return is_sound;
}

bool scenery_check_group_recipe(const char *text, Error *error) {
    RecipeField field;
    char model[PARAM_TEXT_SIZE];
    while (recipe_field_next(&text, &field)) {
        if (strcmp(field.name, "model") == 0 && read_string(&field, model)) {
            return true;
        }
    }
    return fail(error, ERROR_INVALID, "'recipe' must name its 'model', such as \"forest\"");
}
