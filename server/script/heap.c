#include "server/script/heap.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdlib.h>

// Lies before each block.
typedef struct {
    _Alignas(max_align_t) lua_Integer birth;
} Header;

void *lua_heap_resize(void *context, void *block, size_t old_size, size_t size) {
    LuaHeap *heap = context;
    Header *old = block ? (Header *)block - 1 : NULL;
    size_t others = heap->used - (old ? old_size + sizeof *old : 0);
    if (size == 0) {
        free(old);
        heap->used = others;
        return NULL;
    }
    bool fits = size <= heap->limit && others + size + sizeof *old <= heap->limit;
    Header *header = fits ? realloc(old, size + sizeof *old) : NULL;
    if (!header) {
        return NULL;
    }
    heap->used = others + size + sizeof *header;
    // For a new block, Lua passes its type in place of the old size.
    if (!block &&
        (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD)) {
        header->birth = ++heap->births;
    }
    return header + 1;
}

int lua_heap_birth(lua_State *lua) {
    int type = lua_type(lua, 1);
    luaL_argexpected(lua, type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD, 1,
                     "object");
    const void *block =
        type == LUA_TTHREAD ? lua_getextraspace(lua_tothread(lua, 1)) : lua_topointer(lua, 1);
    // A bare C function has no block; but wherever it is loaded, it keeps its place in its page.
    bool is_bare = lua_iscfunction(lua, 1) && !lua_getupvalue(lua, 1, 1);
    lua_pushinteger(lua, is_bare ? -(lua_Integer)((uintptr_t)block % 4096)
                                 : ((const Header *)block - 1)->birth);
    return 1;
}
