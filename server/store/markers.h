// A world's named places. They are outside its history.
#pragma once

#include "server/store/db.h"

typedef struct {
    int64_t id; // 0 for one that is new
    const char *name;
    const char *author;
    double x, y;
} Marker;

// [{id, name, x, y, author}, ...], oldest first.
json_t *markers_load(Db *db);

// As an item of that list; NULL if there is no such marker.
json_t *markers_describe(Db *db, int64_t id);

// Gives it an id.
bool markers_add(Db *db, Marker *marker, Error *error);

// An empty name and a coordinate that is NAN leave what is there.
void markers_change(Db *db, const Marker *marker);

// Says whether it was there.
bool markers_remove(Db *db, int64_t id);
