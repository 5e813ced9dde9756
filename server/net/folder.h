// The folder that a server serves, made ready.
#pragma once

#include "proto/json.h"

// Makes the folder if need be, and a demo world if it has none. Returns the names of its worlds.
json_t *folder_prepare(const char *folder, bool wants_demo, Error *error);
