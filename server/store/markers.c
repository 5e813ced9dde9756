#include "server/store/markers.h"

#define SELECT_MARKERS "SELECT id, name, x, y, author FROM markers"

// They are all sent to everyone whenever one changes.
enum {
    MAX_COUNT = 200
};

static json_t *describe_all(Db *db, sqlite3_stmt *rows) {
    json_t *markers = json_array();
    while (db_next(db, rows)) {
        json_array_append_new(
            markers, json_pack("{s:I, s:o, s:o, s:o, s:o}", "id", sqlite3_column_int64(rows, 0),
                               "name", db_column_label(rows, 1), "x",
                               json_from_double(sqlite3_column_double(rows, 2)), "y",
                               json_from_double(sqlite3_column_double(rows, 3)), "author",
                               db_column_label(rows, 4)));
    }
    return markers;
}

json_t *markers_load(Db *db) {
    return describe_all(
        db, db_select(db, SELECT_MARKERS " ORDER BY id LIMIT ?", DB_VALUES(db_integer(MAX_COUNT))));
}

json_t *markers_describe(Db *db, int64_t id) {
    json_t *found =
        describe_all(db, db_select(db, SELECT_MARKERS " WHERE id = ?", DB_VALUES(db_integer(id))));
    json_t *marker = json_incref(json_array_get(found, 0));
    json_decref(found);
    return marker;
}

bool markers_add(Db *db, Marker *marker, Error *error) {
    if (db_scalar(db, "SELECT count(*) FROM markers", NULL) >= MAX_COUNT) {
        return fail(error, ERROR_TOO_MANY, "a world has at most %d markers; remove some first",
                    MAX_COUNT);
    }
    marker->id = db_insert(db, "INSERT INTO markers (name, x, y, author) VALUES (?, ?, ?, ?)",
                           DB_VALUES(db_text(marker->name), db_real(marker->x), db_real(marker->y),
                                     db_text(marker->author)));
    return true;
}

void markers_change(Db *db, const Marker *marker) {
    // SQLite takes NAN as NULL.
    db_run(db,
           "UPDATE markers SET name = coalesce(nullif(?, ''), name), x = coalesce(?, x),"
           " y = coalesce(?, y) WHERE id = ?",
           DB_VALUES(db_text(marker->name), db_real(marker->x), db_real(marker->y),
                     db_integer(marker->id)));
}

bool markers_remove(Db *db, int64_t id) {
    return db_change(db, "DELETE FROM markers WHERE id = ?", DB_VALUES(db_integer(id))) > 0;
}
