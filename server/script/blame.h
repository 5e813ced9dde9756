// Turns what went wrong in a script into a message that begins with its line.
#pragma once

#include "server/script/session.h"

// The line that the thread is at, in the script itself; 0 if none.
int blame_line(lua_State *thread);

// For a thread that has stopped with that status, and has the error on top of its stack.
void blame_failure(lua_State *thread, int status, Error *error);

// Ends the process, with an error, once the script has run for its time.
void blame_when_late(Session *session);
