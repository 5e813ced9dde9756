// What the parts of a running script share.
//
// A Lua error jumps over C's frames. So a function that Lua calls frees what it holds, and only
// then raises one; running out of Lua's memory may leak, but the process is about to end.
#pragma once

#include "proto/transcript.h"
#include "server/script/script.h"

#include <lauxlib.h>
#include <lua.h>

// What Lua calls the script, and our own Lua, in its messages.
#define SCRIPT_CHUNK "script"
#define PRELUDE_CHUNK "prelude"

typedef struct {
    ScriptOptions options;
    ScriptReport report;
    Site *site;
    Transcript transcript;
    lua_State *thread; // the script's
    uint64_t seeds;    // for calls that give none
    Extent *extents;   // of each call so far
    int extent_count;
} Session;

static inline Session *session_of(lua_State *lua) {
    return *(Session **)lua_getextraspace(lua);
}

// Raises it in Lua. It does not return.
int session_raise(lua_State *lua, const Error *error);

// Adds a line to the printout.
void session_print(Session *session, const char *line, size_t length);

// Sets a global for each model, layout and operation, and `species` and `model`.
void calls_open(lua_State *lua);

// Sets `terrain` and `perlin`.
void senses_open(lua_State *lua);

// Defines the array `name`: the text of a file in this folder.
#define EMBED_LUA(name, file)                                                                      \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"server/script/" file                      \
            "\"\n.byte 0\n.popsection");                                                           \
    extern const char(name)[]
