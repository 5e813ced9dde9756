#include "server/store/saved_routes.h"

#include <stdlib.h>
#include <string.h>

// They are all kept in memory, planned after each edit, and sent to everyone who follows them.
enum {
    MAX_COUNT = 100,
    MAX_MEGABYTES = 8,
};

json_t *saved_routes_load(Db *db) {
    json_t *routes = json_array();
    sqlite3_stmt *rows =
        db_select(db, "SELECT id, name, author, query FROM saved_routes ORDER BY id", NULL);
    while (db_next(db, rows)) {
        // One that is damaged is listed as asking nothing, so that it can be removed.
        const char *text = db_column_text(rows, 3);
        json_t *query = json_parse(text, strlen(text), &(Error){0});
        json_array_append_new(
            routes, json_pack("{s:I, s:o, s:o, s:o}", "id", sqlite3_column_int64(rows, 0), "name",
                              db_column_label(rows, 1), "author", db_column_label(rows, 2), "query",
                              query ? query : json_object()));
    }
    return routes;
}

json_t *saved_routes_find(const json_t *routes, int64_t id) {
    for (size_t i = 0; i < json_array_size(routes); i++) {
        if (json_integer_at(json_array_get(routes, i), "id") == id) {
            return json_array_get(routes, i);
        }
    }
    return NULL;
}

bool saved_routes_has(Db *db, int64_t id) {
    return db_scalar(db, "SELECT 1 FROM saved_routes WHERE id = ?", DB_VALUES(db_integer(id)));
}

static bool check_room(Db *db, int64_t id, int64_t size, Error *error) {
    const DbValue *others = DB_VALUES(db_integer(id));
    if (db_scalar(db, "SELECT count(*) FROM saved_routes WHERE id != ?", others) >= MAX_COUNT) {
        return fail(error, ERROR_TOO_MANY, "a world has at most %d saved routes; remove some first",
                    MAX_COUNT);
    }
    size += db_scalar(db, "SELECT sum(length(query)) FROM saved_routes WHERE id != ?", others);
    return size <= MAX_MEGABYTES << 20 ||
           fail(error, ERROR_TOO_LARGE,
                "a world's saved routes, with their zones, take at most %d MB; remove some first",
                MAX_MEGABYTES);
}

bool saved_routes_put(Db *db, SavedRoute *route, Error *error) {
    char *query = json_to_text(route->query);
    bool fits = check_room(db, route->id, (int64_t)strlen(query), error);
    if (fits) {
        route->id = db_insert(
            db,
            "REPLACE INTO saved_routes (id, name, author, query) VALUES (nullif(?, 0), ?, ?, ?)",
            DB_VALUES(db_integer(route->id), db_text(route->name), db_text(route->author),
                      db_text(query)));
    }
    free(query);
    return fits;
}

bool saved_routes_remove(Db *db, int64_t id) {
    return db_change(db, "DELETE FROM saved_routes WHERE id = ?", DB_VALUES(db_integer(id))) > 0;
}
