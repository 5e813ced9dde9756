#include "server/script/script.h"

#include "common/base/memory.h"
#include "proto/layout_json.h"
#include "proto/params_json.h"
#include "server/script/blame.h"
#include "server/script/heap.h"
#include "server/script/jail.h"

#include <errno.h>
#include <lualib.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

EMBED_LUA(script_prelude, "prelude.lua");

#define MAX_SECONDS 300

const Param script_params[] = {
    {PARAM(ScriptOptions, seed, PARAM_INTEGER), .min = 0, .max = 0x1p53 - 1, .fallback = 1,
     .help = "Another seed gives other random numbers"},
    {PARAM(ScriptOptions, seconds, PARAM_NUMBER), .unit = "s", .min = 0.01, .max = MAX_SECONDS,
     .fallback = 10, .help = "How long the script may run"},
    {0},
};

int session_raise(lua_State *lua, const Error *error) {
    int line = blame_line(lua);
    if (line > 0) {
        lua_pushfstring(lua, SCRIPT_CHUNK ":%d: %s", line, error->message);
    } else {
        lua_pushstring(lua, error->message);
    }
    return lua_error(lua);
}

static int write_line(lua_State *lua) {
    size_t length;
    const char *line = luaL_checklstring(lua, 1, &length);
    session_print(session_of(lua), line, length);
    return 0;
}

static int report_progress(lua_State *lua) {
    progress_report(session_of(lua)->report.progress, clamp(luaL_checknumber(lua, 1), 0, 1),
                    &(Error){0});
    return 0;
}

static int furnish(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    Session *session = session_of(lua);
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    calls_open(lua);
    senses_open(lua);
    lua_register(lua, "progress", report_progress);
    if (luaL_loadbufferx(lua, script_prelude, strlen(script_prelude), "=" PRELUDE_CHUNK, "t") !=
        LUA_OK) {
        return lua_error(lua);
    }
    lua_pushinteger(lua, session->options.seed);
    lua_pushcfunction(lua, lua_heap_birth);
    lua_pushcfunction(lua, write_line);
    lua_call(lua, 3, 0);
    // On a thread of its own, the script's frames outlast any error, and can say where it was.
    session->thread = lua_newthread(lua);
    return 1;
}

static bool interpret(Session *session, lua_State *lua, const json_t *source, int output) {
    Error *error = session->report.error;
    *(Session **)lua_getextraspace(lua) = session;
    lua_pushcfunction(lua, furnish);
    if (lua_pcall(lua, 0, 1, 0) != LUA_OK) {
        return fail(error, ERROR_INTERNAL, "Lua cannot be started: %s", lua_tostring(lua, -1));
    }
    blame_when_late(session);
    if (!jail_enter(output, error)) {
        return false;
    }
    lua_State *thread = session->thread;
    int status = luaL_loadbufferx(thread, json_string_value(source), json_string_length(source),
                                  "=" SCRIPT_CHUNK, "t");
    int results;
    status = status == LUA_OK ? lua_resume(thread, lua, 0, &results) : status;
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &alarms, NULL);
    if (status != LUA_OK) {
        blame_failure(thread, status, error);
        return false;
    }
    // The script may have caught the error of a layout that was left half done.
    *error = session->site->error;
    return site_is_sound(session->site);
}

static bool write_all(int output, const Buffer *text, Error *error) {
    for (size_t done = 0; done < text->size;) {
        ssize_t written = write(output, text->bytes + done, text->size - done);
        if (written <= 0) {
            return fail(error, ERROR_STORAGE, "the result cannot be written: %s", strerror(errno));
        }
        done += (size_t)written;
    }
    return true;
}

bool script_run(const Terrain *terrain, const json_t *options, int output, ScriptReport report) {
    Session session = {.report = report, .transcript = transcript_new()};
    if (!params_from_known(script_params, options, &session.options, report.error)) {
        return false;
    }
    session.seeds = mix64((uint64_t)session.options.seed);
    session.site = site_new(terrain, &session.transcript.output, NULL);
    LuaHeap heap = {.limit = (size_t)SCRIPT_MEGABYTES << 20};
    lua_State *lua = lua_newstate(lua_heap_resize, &heap);
    bool is_done =
        (lua || fail(report.error, ERROR_TOO_LARGE, "Lua cannot be started: out of memory")) &&
        layout_add_roads(session.site, json_object_get(options, "roads"), report.error) &&
        interpret(&session, lua, json_object_get(options, "source"), output);
    transcript_finish(&session.transcript);
    // Nothing is freed: that would only take time, and the process can do no more now but exit.
    return is_done && write_all(output, &session.transcript.text, report.error);
}
