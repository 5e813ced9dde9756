// The server's own tokens. Only their hashes are kept, so each start that is to print a link makes
// a new one, and those printed before stay good.
#pragma once

#include "server/api/access.h"

enum {
    TOKEN_SIZE = 200
};

typedef struct {
    ServerTokens known;     // free its `digests`, whether or not loading succeeds
    char shown[TOKEN_SIZE]; // for the link; empty if there is none to show
} OwnerTokens;

// With a `given` token, that is the only one. Otherwise, if a new one cannot be shown, none is made
// but the very first, which is left in a file for the administrator to collect.
bool owner_tokens_load(OwnerTokens *tokens, const char *folder, const char *given, bool can_show,
                       Error *error);
