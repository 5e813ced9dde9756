#include "server/store/marks.h"

#include "common/base/memory.h"
#include "proto/terrain_json.h"

// From a row that begins with an id and a name.
static json_t *add_mark(json_t *list, sqlite3_stmt *row) {
    json_t *mark = json_pack("{s:I, s:o}", "id", sqlite3_column_int64(row, 0), "name",
                             db_column_label(row, 1));
    json_array_append_new(list, mark);
    return mark;
}

static json_t *load_groups(Db *db) {
    json_t *groups = json_array();
    sqlite3_stmt *rows =
        db_select(db,
                  "SELECT id, name, (SELECT count(*) FROM entries WHERE in_group = entry_groups.id)"
                  " FROM entry_groups ORDER BY id",
                  NULL);
    while (db_next(db, rows)) {
        json_object_set_new(add_mark(groups, rows), "entries",
                            json_integer(sqlite3_column_int64(rows, 2)));
    }
    return groups;
}

static json_t *load_locks(Db *db, const Grid *grid) {
    json_t *locks = json_array();
    sqlite3_stmt *rows =
        db_select(db, "SELECT id, name, x0, y0, x1, y1 FROM region_locks ORDER BY id", NULL);
    while (db_next(db, rows)) {
        json_object_set_new(add_mark(locks, rows), "area",
                            json_from_area(grid, db_column_rect(rows, 2)));
    }
    return locks;
}

static json_t *load_checkpoints(Db *db) {
    json_t *checkpoints = json_array();
    sqlite3_stmt *rows = db_select(
        db,
        "SELECT id, name, revision, author, time FROM checkpoints WHERE NOT removed ORDER BY id",
        NULL);
    while (db_next(db, rows)) {
        json_t *mark = add_mark(checkpoints, rows);
        json_object_set_new(mark, "revision", json_integer(sqlite3_column_int64(rows, 2)));
        json_object_set_new(mark, "author", db_column_label(rows, 3));
        json_object_set_new(mark, "time", json_from_time(sqlite3_column_int64(rows, 4)));
    }
    return checkpoints;
}

json_t *marks_load(Db *db, const Grid *grid) {
    return json_pack("{s:o, s:o, s:o}", "groups", load_groups(db), "locks", load_locks(db, grid),
                     "checkpoints", load_checkpoints(db));
}

int64_t groups_add(Db *db, const char *name, const int64_t *entries, int count) {
    int64_t id =
        db_insert(db, "INSERT INTO entry_groups (name) VALUES (?)", DB_VALUES(db_text(name)));
    for (int i = 0; i < count; i++) {
        db_run(db, "UPDATE entries SET in_group = ? WHERE id = ?",
               DB_VALUES(db_integer(id), db_integer(entries[i])));
    }
    db_run(db,
           "DELETE FROM entry_groups"
           " WHERE NOT EXISTS (SELECT 1 FROM entries WHERE in_group = entry_groups.id)",
           NULL);
    return id;
}

int64_t *groups_entries(Db *db, int64_t id, int *count) {
    int64_t *entries = NULL;
    *count = 0;
    sqlite3_stmt *rows = db_select(db, "SELECT id FROM entries WHERE in_group = ? ORDER BY id",
                                   DB_VALUES(db_integer(id)));
    while (db_next(db, rows)) {
        entries = memory_grow(entries, *count, sizeof *entries);
        entries[(*count)++] = sqlite3_column_int64(rows, 0);
    }
    return entries;
}

bool groups_remove(Db *db, int64_t id) {
    db_run(db, "UPDATE entries SET in_group = NULL WHERE in_group = ?", DB_VALUES(db_integer(id)));
    return db_change(db, "DELETE FROM entry_groups WHERE id = ?", DB_VALUES(db_integer(id))) > 0;
}

int64_t region_locks_add(Db *db, const char *name, Rect samples) {
    return db_insert(db, "INSERT INTO region_locks (name, x0, y0, x1, y1) VALUES (?, ?, ?, ?, ?)",
                     DB_VALUES(db_text(name), DB_RECT(samples)));
}

bool region_locks_remove(Db *db, int64_t id) {
    return db_change(db, "DELETE FROM region_locks WHERE id = ?", DB_VALUES(db_integer(id))) > 0;
}
