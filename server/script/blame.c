#include "server/script/blame.h"

#include "common/base/memory.h"
#include "common/base/spelling.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    MAX_LEVELS = 200,
    GRACE_MICROSECONDS = 200000,
};

int blame_line(lua_State *thread) {
    lua_Debug frame;
    for (int level = 0; level < MAX_LEVELS && lua_getstack(thread, level, &frame); level++) {
        if (lua_getinfo(thread, "Sl", &frame) && strcmp(frame.source, "=" SCRIPT_CHUNK) == 0) {
            return frame.currentline;
        }
    }
    return 0;
}

static void name_line(int line, Error *error) {
    if (line > 0) {
        error_prefix(error, "line %d: ", line);
    }
}

// Passes over "CHUNK:LINE: ", if the message starts so, and gives that line; or else 0.
static int take_place(const char **message, const char *chunk) {
    size_t length = strlen(chunk);
    if (strncmp(*message, chunk, length) != 0 || (*message)[length] != ':') {
        return 0;
    }
    char *end;
    long line = strtol(*message + length + 1, &end, 10);
    if (strncmp(end, ": ", 2) != 0 || line < 1 || line > INT32_MAX) {
        return 0;
    }
    *message = end + 2;
    return (int)line;
}

// The names in the table on top of the stack, which it pops.
static void offer_keys(lua_State *lua, Spelling *spelling) {
    if (lua_istable(lua, -1)) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING) {
                spelling_offer(spelling, lua_tostring(lua, -2));
            }
        }
    }
    lua_pop(lua, 1);
}

// It allocates nothing, so cannot fail.
static void offer_names(lua_State *thread, bool is_global, Spelling *spelling) {
    lua_Debug frame;
    const char *local;
    for (int i = 1;
         is_global && lua_getstack(thread, 0, &frame) && (local = lua_getlocal(thread, &frame, i));
         i++) {
        spelling_offer(spelling, local);
        lua_pop(thread, 1);
    }
    lua_pushglobaltable(thread);
    if (is_global) {
        offer_keys(thread, spelling);
        return;
    }
    for (lua_pushnil(thread); lua_next(thread, -2);) {
        offer_keys(thread, spelling);
    }
}

// Lua says "attempt to call a nil value (global 'tre')".
static void advise_on_nil(lua_State *thread, const char *message, Error *error) {
    static const char *const withheld[] = {"io",   "os",     "package",  "debug",         "require",
                                           "load", "dofile", "loadfile", "collectgarbage"};
    const char *rest = strstr(message, "a nil value (");
    char kind[16];
    char name[48];
    if (!rest || sscanf(rest, "a nil value (%15s '%47[^']'", kind, name) != 2 ||
        !lua_checkstack(thread, 8)) {
        return;
    }
    bool is_global = strcmp(kind, "global") == 0;
    for (int i = 0; i < COUNT_OF(withheld) && is_global; i++) {
        if (strcmp(name, withheld[i]) == 0) {
            error_set(error, ERROR_INVALID,
                      "scripts have no '%s': they can reach only the world they run on", name);
            return;
        }
    }
    Spelling spelling = {.typed = name};
    offer_names(thread, is_global, &spelling);
    spelling_advise(&spelling, error);
}

void blame_failure(lua_State *thread, int status, Error *error) {
    int line = blame_line(thread);
    if (status == LUA_ERRMEM) {
        error_set(error, ERROR_TOO_LARGE, "the script was stopped for using over %d MB",
                  SCRIPT_MEGABYTES);
    } else if (status == LUA_YIELD) {
        error_set(error, ERROR_INVALID, "attempt to yield from outside a coroutine");
    } else if (lua_type(thread, -1) != LUA_TSTRING) {
        error_set(error, ERROR_INVALID, "the script raised an error that is a %s, not a text",
                  luaL_typename(thread, -1));
    } else {
        const char *message = lua_tostring(thread, -1);
        // An error that has passed through a coroutine has several places, the innermost last.
        for (int named; (named = take_place(&message, SCRIPT_CHUNK)) != 0;) {
            line = named;
        }
        take_place(&message, PRELUDE_CHUNK);
        error_set(error, ERROR_INVALID, "%s", message);
        advise_on_nil(thread, message, error);
    }
    name_line(line, error);
}

// Global for the signal handler's sake.
static Session *timed;
static volatile sig_atomic_t is_late;

static void stop(lua_State *thread, lua_Debug *frame) {
    (void)frame;
    Error *error = timed->report.error;
    error_set(error, ERROR_TOO_LARGE, "the script was stopped after %g s", timed->options.seconds);
    name_line(blame_line(thread), error);
    _exit(EXIT_FAILURE);
}

// The first alarm has Lua stop at its next instruction, where no pcall can catch it. If there is a
// second, the thread is held up in one call, so its frames stand still and can be read from here.
static void on_alarm(int signal_number) {
    (void)signal_number;
    // NOLINTBEGIN(bugprone-signal-handler)
    if (is_late) {
        stop(timed->thread, NULL);
    }
    is_late = true;
    lua_sethook(timed->thread, stop, LUA_MASKCOUNT, 1);
    // NOLINTEND(bugprone-signal-handler)
}

void blame_when_late(Session *session) {
    timed = session;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    int64_t microseconds = (int64_t)(session->options.seconds * 1e6);
    struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000},
                              .it_interval = {0, GRACE_MICROSECONDS}};
    setitimer(ITIMER_REAL, &timer, NULL);
}
