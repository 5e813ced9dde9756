#include "server/store/floors.h"

#include "proto/params_json.h"

#include <stdlib.h>
#include <string.h>

// They are all sent to everyone whenever one changes.
enum {
    MAX_COUNT = 32
};

static json_t *describe(sqlite3_stmt *row, const Grid *grid) {
    const char *text = db_column_text(row, 1);
    json_t *fields = json_parse(text, strlen(text), &(Error){0});
    Floor floor = floor_from_json(fields, grid);
    json_decref(fields);
    json_t *json = floor_to_json(&floor, db_column_text(row, 0));
    if (sqlite3_column_int64(row, 2)) {
        json_object_set_new(json, "wiped",
                            json_pack("{s:I, s:I}", "revision", sqlite3_column_int64(row, 2),
                                      "time", sqlite3_column_int64(row, 3)));
    }
    return json;
}

json_t *floors_load(Db *db, const Grid *grid) {
    json_t *floors = json_array();
    sqlite3_stmt *rows =
        db_select(db, "SELECT id, fields, wiped, wiped_time FROM floors ORDER BY id", NULL);
    while (db_next(db, rows)) {
        if (floor_check_id(db_column_text(rows, 0), &(Error){0})) {
            json_array_append_new(floors, describe(rows, grid));
        }
    }
    return floors;
}

bool floors_put(Db *db, const char *id, const Floor *floor, Error *error) {
    if (db_scalar(db, "SELECT count(*) FROM floors WHERE id != ?", DB_VALUES(db_text(id))) >=
        MAX_COUNT) {
        return fail(error, ERROR_TOO_MANY, "a world has at most %d floors; remove some first",
                    MAX_COUNT);
    }
    json_t *fields = json_object();
    params_to_json(floor_params, floor, fields);
    char *text = json_to_text(fields);
    db_run(db,
           "INSERT INTO floors (id, fields) VALUES (?, ?)"
           " ON CONFLICT (id) DO UPDATE SET fields = excluded.fields",
           DB_VALUES(db_text(id), db_text(text)));
    free(text);
    json_decref(fields);
    return true;
}

void floors_set_wiped(Db *db, const char *id, int64_t revision, int64_t time) {
    db_run(db, "UPDATE floors SET wiped = ?, wiped_time = ? WHERE id = ?",
           DB_VALUES(db_integer(revision), db_integer(time), db_text(id)));
}

bool floors_remove(Db *db, const char *id) {
    return db_change(db, "DELETE FROM floors WHERE id = ?", DB_VALUES(db_text(id))) > 0;
}
