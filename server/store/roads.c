#include "server/store/roads.h"

#include <string.h>

// Of two lists that run side by side.
static void drop_roads_after(int64_t revision, json_t *roads, json_t *revisions) {
    for (size_t count = json_array_size(roads);
         count > 0 && json_integer_value(json_array_get(revisions, count - 1)) > revision;
         count--) {
        json_array_remove(roads, count - 1);
        json_array_remove(revisions, count - 1);
    }
}

json_t *roads_in_effect(Db *db, Error *error) {
    sqlite3_stmt *rows =
        db_select(db,
                  "SELECT revision, op FROM steps WHERE " ROAD_STEPS " AND NOT skipped"
                  " AND (SELECT active FROM entries WHERE entries.id = entry)"
                  " ORDER BY revision",
                  NULL);
    json_t *roads = json_array();
    json_t *revisions = json_array();
    while (db_next(db, rows)) {
        const char *text = db_column_text(rows, 1);
        json_t *op = json_parse(text, sqlite3_column_bytes(rows, 1), &(Error){0});
        if (strcmp(json_text_at(op, "op"), "road") == 0) {
            json_array_append(roads, op);
            json_array_append_new(revisions, json_integer(sqlite3_column_int64(rows, 0)));
        } else {
            // A `generate` names no checkpoint, and so leaves none.
            int64_t kept = db_scalar(db, "SELECT revision FROM checkpoints WHERE id = ?",
                                     DB_VALUES(db_integer(json_integer_at(op, "checkpoint"))));
            drop_roads_after(kept, roads, revisions);
        }
        json_decref(op);
    }
    json_decref(revisions);
    if (!db_ok(db, error)) {
        json_decref(roads);
        return NULL;
    }
    return roads;
}
