// The part of params_json.h that reads what people type.
#include "proto/params_json.h"

#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Reads a decimal number and the spaces round it. NULL if there is none.
static const char *scan_number(const char *text, double *number) {
    text += strspn(text, " ");
    // strtod alone would take the "0x" of a size, "0x64", as hexadecimal.
    char digits[64];
    size_t length = strspn(text, "0123456789+-.eE");
    if (length == 0 || length >= sizeof digits) {
        return NULL;
    }
    text_copy(digits, length + 1, text);
    char *end;
    *number = strtod(digits, &end);
    if (*end != '\0' || !isfinite(*number)) {
        return NULL;
    }
    return text + length + strspn(text + length, " ");
}

static json_t *number_from_text(const char *text) {
    double number;
    const char *rest = scan_number(text, &number);
    return rest && !*rest ? json_from_double(number) : NULL;
}

static json_t *pair_from_text(const char *text, const char *separators) {
    double first;
    const char *rest = scan_number(text, &first);
    if (!rest || !*rest || !strchr(separators, *rest)) {
        return NULL;
    }
    json_t *second = number_from_text(rest + 1);
    return second ? json_pack("[o, o]", json_from_double(first), second) : NULL;
}

static json_t *list_from_text(const char *text, int count) {
    if (count == 2) {
        return pair_from_text(text, ",");
    }
    double first;
    const char *rest = scan_number(text, &first);
    json_t *list = rest && *rest == ',' ? list_from_text(rest + 1, count - 1) : NULL;
    if (list) {
        json_array_insert_new(list, 0, json_from_double(first));
    }
    return list;
}

static json_t *flag_from_text(const char *text) {
    if (!*text || strcmp(text, "true") == 0 || strcmp(text, "1") == 0) {
        return json_true();
    }
    return strcmp(text, "false") == 0 || strcmp(text, "0") == 0 ? json_false() : NULL;
}

static json_t *string_from_text(const char *text) {
    char *printable = text_format("%s", text);
    text_make_printable(printable);
    json_t *string = json_string(printable);
    free(printable);
    return string;
}

// NULL if it is not of the form that `expected` then names.
static json_t *value_from_text(const Param *param, const char *text, const char **expected) {
    switch (param->type) {
    case PARAM_NUMBER:
    case PARAM_INTEGER:
        *expected = "a number, such as 2.5";
        return number_from_text(text);
    case PARAM_FLAG:
        *expected = "true or false";
        return flag_from_text(text);
    case PARAM_SCALE:
    case PARAM_RANGE:
        *expected = "one number or two, such as 2.5 or 2.5,3";
        return strchr(text, ',') ? pair_from_text(text, ",") : number_from_text(text);
    case PARAM_SIZE:
        *expected = "a width and a height, such as 513x257";
        return pair_from_text(text, "xX,");
    case PARAM_POINT:
    case PARAM_PATH:
        *expected = "three numbers, such as 10,20,2.5";
        return list_from_text(text, 3);
    case PARAM_BOX:
        *expected = "four numbers, such as 10,20,300,400";
        return list_from_text(text, 4);
    case PARAM_PAIR:
    case PARAM_POINTS:
    case PARAM_DABS:
        *expected = "two numbers, such as 10,2.5";
        return pair_from_text(text, ",");
    case PARAM_CHOICE:
    case PARAM_TEXT:
    case PARAM_IDS:
    case PARAM_OBJECT:
    case PARAM_RECIPES:
    case PARAM_PLACEMENTS:
        break;
    }
    *expected = "text";
    return string_from_text(text);
}

bool param_set_from_text(const Param *param, const char *text, json_t *object, Error *error) {
    const char *expected;
    json_t *value = value_from_text(param, text, &expected);
    if (!value) {
        return fail(error, ERROR_INVALID, "'%s' takes %s, not '%.60s'", param->name, expected,
                    text);
    }
    if (!param_type_is_list(param->type)) {
        json_object_set_new(object, param->name, value);
        return true;
    }
    if (!json_object_get(object, param->name)) {
        json_object_set_new(object, param->name, json_array());
    }
    json_array_append_new(json_object_get(object, param->name), value);
    return true;
}
