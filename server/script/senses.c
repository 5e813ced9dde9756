// What a script can learn of the world: it sees its own edits so far.
#include "common/base/noise.h"
#include "common/layout/survey.h"
#include "common/look/spot.h"
#include "server/script/session.h"

#include <math.h>

static double coordinate(lua_State *lua, int argument) {
    double value = luaL_checknumber(lua, argument);
    luaL_argcheck(lua, fabs(value) <= MAX_COORDINATE, argument, "out of range");
    return value;
}

static Point spot_given(lua_State *lua) {
    double x = coordinate(lua, 1);
    return (Point){x, coordinate(lua, 2), 0};
}

static Ground ground_given(lua_State *lua) {
    Point at = spot_given(lua);
    return survey_ground(session_of(lua)->site, at.x, at.y);
}

static int push_or_nil(lua_State *lua, double value) {
    if (isfinite(value)) {
        lua_pushnumber(lua, value);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int height(lua_State *lua) {
    return push_or_nil(lua, ground_given(lua).height);
}

static int slope(lua_State *lua) {
    // Rounded, so that one libm agrees with another.
    return push_or_nil(lua, round_even(atan(ground_given(lua).slope) * 180 / M_PI * 1e6) / 1e6);
}

static int height_range(lua_State *lua) {
    HeightStats stats = terrain_height_stats(session_of(lua)->site->terrain);
    return push_or_nil(lua, stats.min) + push_or_nil(lua, stats.max);
}

static int water(lua_State *lua) {
    return push_or_nil(lua, survey_water(session_of(lua)->site));
}

static int is_wet(lua_State *lua) {
    lua_pushboolean(lua, ground_given(lua).height < survey_water(session_of(lua)->site));
    return 1;
}

static int is_free(lua_State *lua) {
    Site *site = session_of(lua)->site;
    Point at = spot_given(lua);
    double radius = luaL_optnumber(lua, 3, 0);
    luaL_argcheck(lua, radius >= 0 && radius <= AREA_MAX_SIZE, 3, "out of range");
    Claim claim = claim_of_disc(STATURE_BUILDING, at, radius);
    lua_pushboolean(lua,
                    survey_is_firm(site, at, radius, INFINITY) && site_allows(site, &claim, 0));
    return 1;
}

static int material(lua_State *lua) {
    Site *site = session_of(lua)->site;
    Point at = spot_given(lua);
    if (isnan(ground_given(lua).height)) {
        return push_or_nil(lua, NAN);
    }
    int column = (int)round_even(at.x / site->grid->cell_x);
    int row = (int)round_even(at.y / site->grid->cell_y);
    Spot spot;
    Error error;
    if (!spots_read(site->terrain, (Rect){column, row, column + 1, row + 1}, &spot, &error)) {
        return session_raise(lua, &error);
    }
    int natural = FULL_COVER;
    int most = 0;
    for (int i = 0; i < MATERIAL_NATURAL; i++) {
        natural -= spot.paint[i];
        most = spot.paint[i] > spot.paint[most] ? i : most;
    }
    lua_pushstring(lua, material_names[natural > spot.paint[most] ? MATERIAL_NATURAL : most]);
    return 1;
}

static int perlin(lua_State *lua) {
    Point at = spot_given(lua);
    lua_Integer octaves = luaL_optinteger(lua, 3, 1);
    luaL_argcheck(lua, octaves >= 1 && octaves <= 12, 3, "octaves are from 1 to 12");
    lua_Integer seed = luaL_optinteger(lua, 4, session_of(lua)->options.seed);
    return push_or_nil(lua, noise_fractal((uint64_t)seed, at.x, at.y, (int)octaves));
}

static void set_number(lua_State *lua, const char *name, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, name);
}

void senses_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"height", height}, {"slope", slope},     {"height_range", height_range}, {"water", water},
        {"is_wet", is_wet}, {"is_free", is_free}, {"material", material},         {0},
    };
    const Grid *grid = session_of(lua)->site->grid;
    luaL_newlib(lua, functions);
    set_number(lua, "size_x", (grid->width - 1) * grid->cell_x);
    set_number(lua, "size_y", (grid->height - 1) * grid->cell_y);
    set_number(lua, "cell_x", grid->cell_x);
    set_number(lua, "cell_y", grid->cell_y);
    lua_setglobal(lua, "terrain");
    lua_register(lua, "perlin", perlin);
}
