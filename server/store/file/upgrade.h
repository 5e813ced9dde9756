// Opening a world file of an older format. The caller holds its lock, and no connection to it.
#pragma once

#include "common/base/error.h"

// Keeps a copy as PATH.format-VERSION, and then takes the file through each later format, in a
// transaction each. After a failure it is whole, in the last format that it reached.
bool upgrade_in_place(const char *path, int version, Error *error);

// For a reader: leaves the file alone, and upgrades a temporary copy. Gives that copy's path, as a
// new string, for the caller to unlink; or NULL.
char *upgrade_aside(const char *path, int version, Error *error);
