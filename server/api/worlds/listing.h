#pragma once

#include "server/api/access.h"

// The names of the worlds in a folder, in order, as a JSON list.
json_t *list_world_names(const char *folder);
