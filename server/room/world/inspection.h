#pragma once

#include "common/base/progress.h"
#include "proto/json.h"

// Checks a world file that nobody is writing, and changes nothing: its database is sound, every
// tile that it keeps matches its hash, and it opens. Only the steps since its last cut are
// replayed. Gives {revision, hash, entries, invites, bytes}.
json_t *world_inspect(const char *path, Progress *progress, Error *error);
