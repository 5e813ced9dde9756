// Lua's memory: limited, and with each table and function numbered as it is made.
#pragma once

#include <lua.h>

typedef struct {
    size_t used, limit; // bytes
    lua_Integer births;
} LuaHeap;

// A lua_Alloc, whose context is a LuaHeap.
void *lua_heap_resize(void *context, void *block, size_t old_size, size_t size);

// birth(object) gives a number that stands in for the address of a table, a function or a
// coroutine, and is the same in every run.
int lua_heap_birth(lua_State *lua);
