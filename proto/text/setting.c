#include "proto/text/setting.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/params_json.h"

#include <stdio.h>
#include <string.h>

static const char *plain_flag(const char *text) {
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off"};
    for (int i = 0; i < 6; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            return words[i % 2];
        }
    }
    return text;
}

static void refuse_unknown(const Param *params, const char *name, Error *error) {
    char known[300] = "";
    for (const Param *param = params; param->name; param++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", param->name);
    }
    error_set(error, ERROR_INVALID, "'%.40s' is not a setting here; those are %s", name, known);
}

bool setting_check(const Param *param, const json_t *object, Error *error) {
    Param alone[2] = {*param};
    alone[0].offset = 0;
    void *value = memory_new(1, PARAM_TEXT_SIZE + (size_t)param->most);
    bool is_good = params_from_known(alone, object, value, error);
    if (is_good) {
        params_free(alone, value);
    }
    free(value);
    return is_good;
}

const Param *setting_find(const Param *params, const IniLine *line, const json_t *object,
                          Error *error) {
    const Param *param = params_find(params, line->name);
    if (!param) {
        refuse_unknown(params, line->name, error);
    } else if (json_object_get(object, param->name)) {
        error_set(error, ERROR_INVALID, "'%s' has been given already", param->name);
    } else if (!*line->value && param->type != PARAM_TEXT) {
        error_set(error, ERROR_INVALID, "'%s' has no value", param->name);
    } else {
        return param;
    }
    return NULL;
}

const char *setting_text(const Param *param, const IniLine *line) {
    return param->type == PARAM_FLAG ? plain_flag(line->value) : line->value;
}

// "1,000" could as well be a thousand, and is left to be refused.
static void mend_decimal_comma(char *text) {
    char *comma = strchr(text, ',');
    if (comma && (strspn(comma + 1, "0123456789") != 3 || strtod(text, NULL) == 0)) {
        *comma = '.';
    }
}

bool setting_read(const Param *params, const IniLine *line, json_t *object, Error *error) {
    const Param *param = setting_find(params, line, object, error);
    if (!param) {
        return false;
    }
    char *text = text_format("%s", setting_text(param, line));
    if (param->type == PARAM_NUMBER) {
        mend_decimal_comma(text);
    }
    bool is_read =
        param_set_from_text(param, text, object, error) && setting_check(param, object, error);
    free(text);
    return is_read;
}
