// Several operations as one entry of the history.
#pragma once

#include "server/api/request.h"

// Takes over a file of {"ops": [...]}, reads it off the loop, applies it, and answers the request.
// An empty label leaves the entry its first operation's name.
bool entry_submit_file(Request *request, int file, const char *label, Error *error);
