// Several operations as one entry of the history.
#pragma once

#include "server/api/request.h"

// Takes over a file of {"ops": [...]}, reads it off the loop, applies it, and answers the request.
// An empty label leaves the entry its first operation's name. Of all that share a `resend_key` that
// is set, only the first takes effect.
bool entry_submit_file(Request *request, int file, const char *label, Digest resend_key,
                       Error *error);
