// A function for each row of the tables of models, layouts and operations.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/layout/mix.h"
#include "proto/layout_json.h"
#include "proto/model_json.h"
#include "proto/op_json.h"
#include "proto/params_json.h"
#include "server/script/blame.h"
#include "server/script/fields.h"

#include <math.h>
#include <string.h>

// It may change `fields`.
typedef bool Action(Session *session, const char *name, json_t *fields, Error *error);

typedef struct {
    double at[2];
    double turn, scale;
} Standing;

static const Param standing_params[] = {
    {PARAM(Standing, at, PARAM_PAIR), PLACE_LIMITS, .required = true},
    {PARAM(Standing, turn, PARAM_NUMBER), .unit = "degrees", .min = -1e6, .max = 1e6},
    {PARAM(Standing, scale, PARAM_NUMBER), .min = 0.001, .max = 1000, .fallback = 1},
    {0},
};

// If `species` names one of the script's own, its fields fill in for those that were left out.
static bool inherit(const Site *site, const char *model, json_t *fields, Error *error) {
    const char *species = json_string_value(json_object_get(fields, "species"));
    const SceneryRecipe *own = species ? species_own(site, species) : NULL;
    if (!own) {
        return !species || species_check(site, species, error);
    }
    if (strcmp(own->model->name, model) != 0) {
        return fail(error, ERROR_INVALID, "'%s' is a species of %s", species, own->model->name);
    }
    json_t *inherited = scenery_recipe_to_json(own);
    json_object_del(inherited, "model");
    json_object_del(inherited, "version");
    json_object_del(fields, "species");
    json_object_update_missing(fields, inherited);
    json_decref(inherited);
    return true;
}

static bool stand(Session *session, const SceneryRecipe *recipe, Standing standing, Error *error) {
    Site *site = session->site;
    Point at = {round_even(standing.at[0] * 1000) / 1000, round_even(standing.at[1] * 1000) / 1000,
                0};
    Box world = area_box(&(Area){.at = {NAN}, .box = {NAN}}, site->grid);
    if (at.x < 0 || at.y < 0 || at.x > world.x1 || at.y > world.y1) {
        return fail(error, ERROR_INVALID, "(%g, %g) lies outside the world, which is %g by %g m",
                    at.x, at.y, world.x1, world.y1);
    }
    Member member = {at.x, at.y, standing.turn - 360 * floor(standing.turn / 360), standing.scale,
                     0};
    if (!transcript_add_single(&session->transcript, recipe, member, error)) {
        return false;
    }
    SceneryExtent extent = scenery_extent(recipe);
    site_claim(site,
               claim_of_object(stature_of(recipe->model), &extent, at, member.turn, member.scale),
               extent.top * member.scale);
    return true;
}

static bool place_object(Session *session, const char *name, json_t *fields, Error *error) {
    const Param *params = scenery_model_find(name, SCENERY_NEWEST)->params;
    Standing standing;
    if (!inherit(session->site, name, fields, error) ||
        !fields_check_names(fields, params, standing_params, error) ||
        !params_from_known(standing_params, fields, &standing, error)) {
        return false;
    }
    for (const Param *param = standing_params; param->name; param++) {
        json_object_del(fields, param->name);
    }
    fields_spell_out(fields, params, session);
    json_object_set_new(fields, "model", json_string(name));
    SceneryRecipe recipe = {0};
    bool is_placed = scenery_recipe_from_json(fields, &recipe, error) &&
                     stand(session, &recipe, standing, error);
    scenery_recipe_free(&recipe);
    return is_placed;
}

static bool define_species(Session *session, const char *call, json_t *fields, Error *error) {
    (void)call;
    static const Param own_params[] = {{.name = "name"}, {.name = "model"}, {0}};
    const char *given = json_string_value(json_object_get(fields, "model"));
    const SceneryModel *model = scenery_model_find(given ? given : "tree", SCENERY_NEWEST);
    if (!model) {
        return fail(error, ERROR_INVALID, "unknown model '%.40s'", given);
    }
    if (!inherit(session->site, model->name, fields, error) ||
        !fields_check_names(fields, model->params, own_params, error)) {
        return false;
    }
    char name[PARAM_TEXT_SIZE];
    text_copy(name, sizeof name, json_text_at(fields, "name"));
    json_object_del(fields, "name");
    json_object_set_new(fields, "model", json_string(model->name));
    SceneryRecipe recipe = {0};
    bool is_defined = scenery_recipe_from_json(fields, &recipe, error) &&
                      species_define(session->site, name, &recipe, error);
    scenery_recipe_free(&recipe);
    return is_defined;
}

static bool lay_out(Session *session, const char *name, json_t *fields, Error *error) {
    const Param *params = layout_find(name)->params;
    if (!fields_check_names(fields, params, no_params, error)) {
        return false;
    }
    fields_spell_out(fields, params, session);
    json_object_set_new(fields, "model", json_string(name));
    return layout_run_json(session->site, fields, error);
}

static bool operate(Session *session, const char *name, json_t *fields, Error *error) {
    const Param *params = op_type_find(name, OP_NEWEST)->params;
    if (!fields_check_names(fields, params, no_params, error)) {
        return false;
    }
    fields_spell_out(fields, params, session);
    json_object_set_new(fields, "op", json_string(name));
    Op op;
    bool is_done = op_from_json(fields, OP_NEWEST, session->site->grid, &op, error) &&
                   site_apply(session->site, &op, error);
    op_free(&op);
    return is_done;
}

static int push_extent(lua_State *lua, Extent extent) {
    if (extent_is_empty(extent)) {
        lua_pushnil(lua);
        return 1;
    }
    static const char *const names[] = {"x0", "y0", "x1", "y1", "top"};
    const double values[] = {extent.box.x0, extent.box.y0, extent.box.x1, extent.box.y1,
                             extent.top};
    lua_createtable(lua, 0, COUNT_OF(names) + 1);
    for (int i = 0; i < COUNT_OF(names); i++) {
        lua_pushnumber(lua, values[i]);
        lua_setfield(lua, -2, names[i]);
    }
    lua_pushinteger(lua, extent.objects);
    lua_setfield(lua, -2, "objects");
    return 1;
}

// Runs the action for the name that is the Lua function's upvalue, and returns its extent.
static int perform(lua_State *lua, Action *action) {
    Session *session = session_of(lua);
    Site *site = session->site;
    const char *name = lua_tostring(lua, lua_upvalueindex(1));
    site->extent = NO_EXTENT;
    Error error = site->error;
    json_t *fields = site_is_sound(site) ? fields_from_lua(lua, &error) : NULL;
    bool is_done = fields && action(session, name, fields, &error);
    json_decref(fields);
    if (!is_done) {
        size_t length = strlen(name);
        if (strncmp(error.message, name, length) != 0 || error.message[length] != ':') {
            error_prefix(&error, "%s: ", name);
        }
        return session_raise(lua, &error);
    }
    if (!extent_is_empty(site->extent)) {
        session->extents = memory_grow(session->extents, session->extent_count, sizeof(Extent));
        session->extents[session->extent_count++] = site->extent;
    }
    return push_extent(lua, site->extent);
}

static int call_model(lua_State *lua) {
    return perform(lua, place_object);
}

static int call_op(lua_State *lua) {
    return perform(lua, operate);
}

static int call_species(lua_State *lua) {
    perform(lua, define_species);
    lua_getfield(lua, 1, "name");
    return 1;
}

static int call_layout(lua_State *lua) {
    perform(lua, lay_out);
    if (lua_isnil(lua, -1)) {
        const char *note = lua_pushfstring(
            lua, "line %d: the %s found no ground that is dry, free and level enough",
            blame_line(lua), lua_tostring(lua, lua_upvalueindex(1)));
        session_print(session_of(lua), note, strlen(note));
        lua_pop(lua, 1);
    }
    return 1;
}

static int call_own_model(lua_State *lua) {
    Session *session = session_of(lua);
    int first = session->extent_count;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    Extent extent = NO_EXTENT;
    for (int i = first; i < session->extent_count; i++) {
        extent = extent_union(extent, session->extents[i]);
    }
    return push_extent(lua, extent);
}

static int define_model(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_settop(lua, 1);
    lua_pushcclosure(lua, call_own_model, 1);
    return 1;
}

static void offer(lua_State *lua, const char *name, lua_CFunction function) {
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, function, 1);
    lua_setglobal(lua, name);
}

void calls_open(lua_State *lua) {
    for (const OpType *const *type = op_types; *type; type++) {
        offer(lua, (*type)->name, call_op);
    }
    for (const SceneryModel *const *model = scenery_models; *model; model++) {
        offer(lua, (*model)->name, call_model);
    }
    for (const Layout *const *layout = layouts; *layout; layout++) {
        offer(lua, (*layout)->name, call_layout);
    }
    offer(lua, "species", call_species);
    lua_register(lua, "model", define_model);
}
