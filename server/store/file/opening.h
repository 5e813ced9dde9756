// Connecting to a file that may be anything. One that is refused is left exactly as it was.
#pragma once

#include "server/store/db.h"

// Connects to a whole world in a format that this Knoll reads, and gives that format's version.
Db *opening_connect(const char *path, DbMode mode, int *version, Error *error);

// The same; but where the disk has no room for SQLite's side files and the file is complete without
// them, it connects frozen, and changes `mode`.
Db *opening_connect_or_freeze(const char *path, DbMode *mode, int *version, Error *error);

// Closes a connection to a file that has turned out unfit. Takes NULL too.
void opening_abandon(Db *db, const char *path);
