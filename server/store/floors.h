// Where a world's floors lie. They are outside its history.
#pragma once

#include "proto/floor_json.h"
#include "server/store/db.h"

// A list of floors as floor_json.h has them, by id.
json_t *floors_load(Db *db, const Grid *grid);

// Adds or replaces one, and keeps the record of its last wipe.
bool floors_put(Db *db, const char *id, const Floor *floor, Error *error);

void floors_set_wiped(Db *db, const char *id, int64_t revision, int64_t time);

// Says whether it was there.
bool floors_remove(Db *db, const char *id);
