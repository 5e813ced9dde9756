// The folder that a server serves, made ready.
#pragma once

#include "proto/json.h"

enum {
    TOKEN_SIZE = 200
};

// Makes the folder if need be, and a demo world if it has none. Returns the names of its worlds.
json_t *folder_prepare(const char *folder, bool wants_demo, Error *error);

// The server's token: `given` if that is not NULL; else the one kept in the folder, made if need
// be.
bool folder_token(const char *folder, const char *given, char token[TOKEN_SIZE], Error *error);
