#include "server/store/roads.h"

#include <stdlib.h>
#include <string.h>

// Two lists that run side by side.
typedef struct {
    json_t *ops, *revisions;
} Roads;

static void drop_roads_after(int64_t revision, Roads roads) {
    for (size_t count = json_array_size(roads.ops);
         count > 0 && json_integer_value(json_array_get(roads.revisions, count - 1)) > revision;
         count--) {
        json_array_remove(roads.ops, count - 1);
        json_array_remove(roads.revisions, count - 1);
    }
}

static Roads roads_at(Db *db, int64_t revision) {
    sqlite3_stmt *rows =
        db_select(db,
                  "SELECT revision, op FROM folded_roads UNION ALL"
                  " SELECT revision, op FROM steps WHERE " ROAD_STEPS " AND NOT skipped"
                  " AND (SELECT active FROM entries WHERE entries.id = entry) IS NOT 0"
                  " ORDER BY revision",
                  NULL);
    Roads roads = {json_array(), json_array()};
    while (db_next(db, rows) && sqlite3_column_int64(rows, 0) <= revision) {
        const char *text = db_column_text(rows, 1);
        json_t *op = json_parse(text, sqlite3_column_bytes(rows, 1), &(Error){0});
        if (strcmp(json_text_at(op, "op"), "road") == 0) {
            json_array_append(roads.ops, op);
            json_array_append_new(roads.revisions, json_integer(sqlite3_column_int64(rows, 0)));
        } else {
            // A `generate` names no checkpoint, and so leaves none.
            int64_t kept = db_scalar(db, "SELECT revision FROM checkpoints WHERE id = ?",
                                     DB_VALUES(db_integer(json_integer_at(op, "checkpoint"))));
            drop_roads_after(kept, roads);
        }
        json_decref(op);
    }
    db_finish(rows);
    return roads;
}

json_t *roads_in_effect(Db *db, Error *error) {
    Roads roads = roads_at(db, INT64_MAX);
    json_decref(roads.revisions);
    if (!db_ok(db, error)) {
        json_decref(roads.ops);
        return NULL;
    }
    return roads.ops;
}

void roads_fold(Db *db, int64_t revision) {
    // With no new base, those that were folded before would be lost.
    if (revision == 0) {
        return;
    }
    Roads roads = roads_at(db, revision);
    db_run(db, "DELETE FROM folded_roads", NULL);
    for (size_t i = 0; i < json_array_size(roads.ops); i++) {
        char *text = json_to_text(json_array_get(roads.ops, i));
        db_run(db, "INSERT INTO folded_roads VALUES (?, ?)",
               DB_VALUES(db_integer(json_integer_value(json_array_get(roads.revisions, i))),
                         db_text(text)));
        free(text);
    }
    json_decref(roads.ops);
    json_decref(roads.revisions);
}
