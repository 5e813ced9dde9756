// The table that a script passes to a model or an operation, as JSON.
#pragma once

#include "server/script/session.h"

// Of the call's one argument. It raises no Lua error.
json_t *fields_from_lua(lua_State *lua, Error *error);

// Refuses a field, or a choice, that is not in either table, and suggests the one that was meant.
bool fields_check_names(const json_t *fields, const Param *params, const Param *more, Error *error);

// Rewrites what a script may put more briefly than JSON does: one point for a list of them, a point
// on the ground with no height, and a table of species. A missing seed is drawn.
void fields_spell_out(json_t *fields, const Param *params, Session *session);
