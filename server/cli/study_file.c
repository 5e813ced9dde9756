#include "server/cli/study_file.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/ops/landscape/recipe.h"
#include "proto/params_json.h"
#include "proto/text/setting.h"
#include "server/formats/formats.h"
#include "server/formats/study/plan.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Of a generated target, unless the file says.
#define USUAL_SIZE "129x129"

static double seconds_in_unit(const char *unit) {
    static const char *const names[2][5] = {{"s", "sec", "secs", "second", "seconds"},
                                            {"m", "min", "mins", "minute", "minutes"}};
    for (int i = 0; i < 10; i++) {
        if (strcasecmp(unit, names[i / 5][i % 5]) == 0) {
            return i < 5 ? 1 : 60;
        }
    }
    return NAN;
}

// NAN unless it is like 10:00, 10 min, 7,5 min or 600 s. A bare number could mean either.
static double seconds_from_text(const char *typed) {
    char text[32];
    text_copy(text, sizeof text, typed);
    size_t length = strspn(text, "0123456789.,");
    char *comma = memchr(text, ',', length);
    if (comma) {
        *comma = '.';
    }
    char *rest;
    double amount = strtod(text, &rest);
    if (length == 0 || rest != text + length || strlen(typed) >= sizeof text) {
        return NAN;
    }
    int64_t seconds;
    if (*rest == ':' && strlen(rest) == 3 && text_to_count(rest + 1, &seconds) && seconds < 60) {
        return amount * 60 + (double)seconds;
    }
    return round(amount * seconds_in_unit(rest + strspn(rest, " ")));
}

static bool set_time_limit(const char *text, json_t *plan, Error *error) {
    double seconds = seconds_from_text(text);
    json_object_set_new(plan, "time_limit", json_from_double(seconds));
    return isfinite(seconds) ||
           fail(error, ERROR_INVALID, "'time_limit' is like 10 min, 600 s or 10:00, not '%.60s'",
                text);
}

// `typed` may be NULL.
static bool set(const Param *params, const IniLine *line, json_t *object, json_t *typed,
                Error *error) {
    const Param *param = setting_find(params, line, object, error);
    if (!param) {
        return false;
    }
    const char *text = setting_text(param, line);
    if (typed) {
        json_object_set_new(typed, param->name, json_string(text));
    }
    bool is_set = strcmp(param->name, "time_limit") == 0
                      ? set_time_limit(text, object, error)
                      : param_set_from_text(param, text, object, error);
    return is_set && setting_check(param, object, error);
}

// Where the lines under the last heading go.
typedef struct {
    const Param *params;
    json_t *object, *typed;
} Section;

static Section add_item(json_t *plan, const char *key, const char *name, const Param *params) {
    if (!json_object_get(plan, key)) {
        json_object_set_new(plan, key, json_array());
    }
    json_t *item = json_pack("{s:s}", "name", name);
    json_array_append_new(json_object_get(plan, key), item);
    return (Section){.params = params, .object = item};
}

static bool open_section(StudyFile *file, const IniLine *heading, Section *section, Error *error) {
    const char *kind = heading->name;
    bool is_named = *heading->value;
    if (strcmp(kind, "study") == 0 && !is_named) {
        *section = (Section){.params = plan_params, .object = file->plan};
    } else if (strcmp(kind, "target") == 0 && !is_named) {
        *section =
            (Section){file->path ? import_params : recipe_params, file->options, file->typed};
    } else if (strcmp(kind, "condition") == 0 && is_named) {
        *section = add_item(file->plan, "conditions", heading->value, condition_params);
    } else if (strcmp(kind, "question") == 0 && is_named) {
        *section = add_item(file->plan, "questions", heading->value, question_params);
    } else {
        return fail(error, ERROR_INVALID,
                    "a heading is [study], [target], [condition NAME] or [question NAME]");
    }
    return true;
}

// Whether there is a file decides what the target's other settings are, wherever it comes.
static const IniLine *find_file(const IniFile *ini) {
    bool is_target = false;
    for (int i = 0; i < ini->count; i++) {
        const IniLine *line = &ini->items[i];
        if (line->is_heading) {
            is_target = strcmp(line->name, "target") == 0;
        } else if (is_target && strcmp(line->name, "file") == 0 && *line->value) {
            return line;
        }
    }
    return NULL;
}

static bool read_lines(const IniFile *ini, StudyFile *file, Error *error) {
    const IniLine *path = find_file(ini);
    file->path = path ? text_format("%s", path->value) : NULL;
    Section section = {.params = plan_params, .object = file->plan};
    for (int i = 0; i < ini->count; i++) {
        const IniLine *line = &ini->items[i];
        bool is_read = line->is_heading ? open_section(file, line, &section, error)
                                        : line == path || set(section.params, line, section.object,
                                                              section.typed, error);
        if (!is_read) {
            error_prefix(error, "line %" PRId64 ": ", line->number);
            return false;
        }
    }
    return true;
}

static bool finish_target(StudyFile *file, Error *error) {
    if (file->path) {
        return true;
    }
    if (!json_object_get(file->options, "preset")) {
        return fail(error, ERROR_INVALID, "it needs a [target] with a 'file' or a 'preset'");
    }
    return json_object_get(file->options, "size") ||
           param_set_from_text(params_find(recipe_params, "size"), USUAL_SIZE, file->options,
                               error);
}

bool study_file_read(Buffer *text, StudyFile *file, Error *error) {
    *file = (StudyFile){.plan = json_object(), .options = json_object(), .typed = json_object()};
    IniFile ini;
    bool is_read =
        ini_read(text, &ini, error) && read_lines(&ini, file, error) && finish_target(file, error);
    ini_free(&ini);
    json_t *given = file->plan;
    file->plan = is_read ? study_plan_check(given, error) : NULL;
    json_decref(given);
    return file->plan != NULL;
}

void study_file_free(StudyFile *file) {
    json_decref(file->plan);
    json_decref(file->options);
    json_decref(file->typed);
    free(file->path);
}
