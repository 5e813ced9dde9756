#include "server/script/fields.h"

#include "common/base/memory.h"
#include "common/base/print.h"
#include "common/base/spelling.h"
#include "common/base/text.h"
#include "common/layout/survey.h"

#include <math.h>
#include <string.h>

enum {
    MAX_DEPTH = 6,
    MAX_VALUES = 500000, // a few tables that hold each other could otherwise stand for billions
    MAX_TEXT = 4096,
    DRAWN_SEEDS = 1000000,
};

typedef struct {
    lua_State *lua;
    int values;
    Error *error;
} Reading;

static json_t *refuse(const Reading *reading, const char *what) {
    error_set(reading->error, ERROR_INVALID, "%s", what);
    return NULL;
}

static json_t *read_value(Reading *reading, int depth);

static json_t *read_list(Reading *reading, lua_Integer count, int depth) {
    json_t *list = json_array();
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(reading->lua, -1, i);
        json_t *item = read_value(reading, depth + 1);
        lua_pop(reading->lua, 1);
        if (json_array_append_new(list, item) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

// In the order of their names, since Lua's own differs from run to run.
static json_t *read_map(Reading *reading, const char **names, int count, int depth) {
    text_sort(names, count);
    json_t *map = json_object();
    for (int i = 0; i < count; i++) {
        lua_pushstring(reading->lua, names[i]);
        lua_rawget(reading->lua, -2);
        json_t *value = read_value(reading, depth + 1);
        lua_pop(reading->lua, 1);
        if (!value || json_object_set_new(map, names[i], value) != 0) {
            if (value) {
                refuse(reading, "must have a name in UTF-8");
            }
            if (value || depth == 0) {
                error_prefix(reading->error, "'%.40s' ", names[i]);
            }
            json_decref(map);
            return NULL;
        }
    }
    return map;
}

static json_t *read_table(Reading *reading, int depth) {
    lua_State *lua = reading->lua;
    const char **names = NULL;
    int name_count = 0;
    lua_Integer others = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            names = memory_grow(names, name_count, sizeof *names);
            names[name_count++] = lua_tostring(lua, -2);
        } else {
            others++;
        }
    }
    json_t *json;
    if (others > 0 && (depth == 0 || name_count > 0)) {
        json = refuse(reading, "needs a name for every value, as in at = {10, 20}");
    } else if (name_count > 0) {
        json = read_map(reading, names, name_count, depth);
    } else {
        json = depth == 0 ? json_object() : read_list(reading, others, depth);
    }
    free(names);
    return json;
}

// The one on top of the stack, where it stays.
static json_t *read_value(Reading *reading, int depth) {
    lua_State *lua = reading->lua;
    if (depth > MAX_DEPTH || ++reading->values > MAX_VALUES || !lua_checkstack(lua, 4)) {
        return refuse(reading, "is too large, or holds itself");
    }
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, -1));
    case LUA_TNUMBER:
        return isfinite(lua_tonumber(lua, -1)) ? json_from_double(lua_tonumber(lua, -1))
                                               : refuse(reading, "must not be infinite or NaN");
    case LUA_TSTRING: {
        size_t length; // Lua's strings may hold zeros
        const char *bytes = lua_tolstring(lua, -1, &length);
        json_t *text = length <= MAX_TEXT && strlen(bytes) == length ? json_string(bytes) : NULL;
        return text ? text : refuse(reading, "must be a short text in UTF-8");
    }
    case LUA_TTABLE:
        return read_table(reading, depth);
    case LUA_TNIL:
        return refuse(reading, "must not have a nil in its list");
    default:
        return refuse(reading, "must be a number, a text, true, false or a table of those");
    }
}

json_t *fields_from_lua(lua_State *lua, Error *error) {
    Reading reading = {.lua = lua, .error = error};
    if (lua_gettop(lua) == 0) {
        return json_object();
    }
    return lua_gettop(lua) == 1 && lua_istable(lua, 1)
               ? read_value(&reading, 0)
               : refuse(&reading, "takes one table of named fields, in braces");
}

static bool refuse_name(const char *name, const Param *params, const Param *more, Error *error) {
    const char **names = NULL;
    int count = 0;
    const Param *tables[] = {more, params};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        for (const Param *param = tables[i]; param->name; param++) {
            names = memory_grow(names, count, sizeof *names);
            names[count++] = param->name;
        }
    }
    names = memory_grow(names, count, sizeof *names);
    names[count] = NULL;
    error_set(error, ERROR_INVALID, "unknown field '%.40s'", name);
    spelling_advise_among(&(Spelling){.typed = name}, names, error);
    free(names);
    return false;
}

static bool check_choice(const Param *param, const char *choice, Error *error) {
    for (const char *const *known = param->choices; *known; known++) {
        if (strcmp(*known, choice) == 0) {
            return true;
        }
    }
    error_set(error, ERROR_INVALID, "unknown %s '%.40s'", param->name, choice);
    spelling_advise_among(&(Spelling){.typed = choice}, param->choices, error);
    return false;
}

bool fields_check_names(const json_t *fields, const Param *params, const Param *more,
                        Error *error) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)fields, name, value) {
        const Param *param = params_find(params, name);
        if (!param && !params_find(more, name)) {
            return refuse_name(name, params, more, error);
        }
        if (param && param->type == PARAM_CHOICE && json_is_string(value) &&
            !check_choice(param, json_string_value(value), error)) {
            return false;
        }
    }
    return true;
}

static void put_on_ground(json_t *point, Site *site) {
    const json_t *x = json_array_get(point, 0);
    const json_t *y = json_array_get(point, 1);
    if (json_array_size(point) == 2 && json_is_number(x) && json_is_number(y)) {
        double height = survey_ground(site, json_number_value(x), json_number_value(y)).height;
        if (!isnan(height)) {
            json_array_append_new(point, json_from_double(round_even(height * 1000) / 1000));
        }
    }
}

// {"oak", "birch"} or {oak = 3, birch = 1}. What is neither comes out as no mix, and is refused.
static json_t *mix_text(json_t *table) {
    Buffer text = {0};
    for (size_t i = 0; i < json_array_size(table); i++) {
        const char *name = json_string_value(json_array_get(table, i));
        buffer_print(&text, "%s%s", i > 0 ? ", " : "", name ? name : "?");
    }
    const char *name;
    json_t *share;
    json_object_foreach(table, name, share) {
        buffer_print(&text, "%s%s %g", text.size > 0 ? ", " : "", name, json_number_value(share));
    }
    json_t *json =
        text.size > 0 ? json_stringn((const char *)text.bytes, text.size) : json_string("");
    buffer_free(&text);
    return json;
}

void fields_spell_out(json_t *fields, const Param *params, Session *session) {
    for (const Param *param = params; param->name; param++) {
        json_t *value = json_object_get(fields, param->name);
        bool is_table = json_is_array(value) || json_is_object(value);
        if (!value && strcmp(param->name, "seed") == 0) {
            json_int_t seed = (json_int_t)(random_next(&session->seeds) % DRAWN_SEEDS);
            json_object_set_new(fields, "seed", json_integer(seed));
        } else if (param_type_is_list(param->type) && json_is_number(json_array_get(value, 0))) {
            value = json_pack("[O]", value);
            json_object_set_new(fields, param->name, value);
        } else if (param->type == PARAM_TEXT && is_table && strcmp(param->name, "species") == 0) {
            json_object_set_new(fields, param->name, mix_text(value));
        } else if (param->type == PARAM_POINT) {
            put_on_ground(value, session->site);
        }
        for (size_t i = 0; param->type == PARAM_PATH && i < json_array_size(value); i++) {
            put_on_ground(json_array_get(value, i), session->site);
        }
    }
}
