// The tables of a world file, and the way from each older format to this one.
#pragma once

#include "server/store/db.h"

// "Knol", in SQLite's application_id.
#define KNOLL_APPLICATION_ID 0x4b6e6f6c

// The format that this program writes, in SQLite's user_version.
int schema_version(void);

// Fails, without writing, for a file that is not a world or is of a newer format.
bool schema_check(Db *db, int *version, Error *error);

// These two are for within the caller's transaction. One takes a database from a version to the
// next, and the other gives an empty one the newest.
void schema_step(Db *db, int version);
void schema_create(Db *db);

// For testing upgrades: from now on these migrations, which are lent, follow the real ones.
void schema_pretend(const char *const *steps, int count);
