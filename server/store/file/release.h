// Worlds that a server has given up, so that another can take them. Each is an ordinary world file,
// FOLDER/.released/NAME.knoll. While it lies there, its name is neither served nor made again.
#pragma once

#include "common/base/error.h"

#define RELEASED_FOLDER ".released"

// Moves a closed world's file there.
bool release_world(const char *path, Error *error);

// Fails if there is no file at `path` and a world was released from it.
bool check_not_released(const char *path, Error *error);
