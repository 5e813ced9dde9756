#include "server/store/entries.h"

#include "common/base/memory.h"
#include "common/ops/outline.h"
#include "proto/terrain_json.h"
#include "server/store/trail.h"

#include <math.h>

// For a query on `entries`. CROSS JOIN keeps the locks outermost: with none, this costs nothing.
#define REGION_LOCKED                                                                              \
    "EXISTS (SELECT 1 FROM region_locks AS lock CROSS JOIN steps AS step"                          \
    " WHERE entries.x0 < lock.x1 AND entries.x1 > lock.x0"                                         \
    " AND entries.y0 < lock.y1 AND entries.y1 > lock.y0"                                           \
    " AND step.revision BETWEEN first_step AND last_step AND step.entry = entries.id"              \
    " AND step.write_x0 < lock.x1 AND step.write_x1 > lock.x0"                                     \
    " AND step.write_y0 < lock.y1 AND step.write_y1 > lock.y0)"

bool entries_state(Db *db, int64_t id, EntryState *state) {
    sqlite3_stmt *row = db_select(db,
                                  "SELECT first_step, last_step, active, locked, " REGION_LOCKED
                                  " FROM entries WHERE id = ?",
                                  DB_VALUES(db_integer(id)));
    if (!db_next(db, row)) {
        return false;
    }
    *state = (EntryState){
        .first_step = sqlite3_column_int64(row, 0),
        .last_step = sqlite3_column_int64(row, 1),
        .active = sqlite3_column_int(row, 2),
        .locked = sqlite3_column_int(row, 3),
        .region_locked = sqlite3_column_int(row, 4),
    };
    db_finish(row);
    return true;
}

static json_t *settings_from_column(sqlite3_stmt *row, int column) {
    const char *text = db_column_text(row, column);
    Error ignored;
    json_t *settings = json_parse(text, sqlite3_column_bytes(row, column), &ignored);
    json_object_del(settings, "at");
    json_object_del(settings, "path");
    return settings ? settings : json_object();
}

static json_t *entry_from_row(sqlite3_stmt *row, const Grid *grid) {
    static const char *const counts[] = {"id", "author_id", "steps", "skipped", "dabs"};
    static const char *const flags[] = {"active", "locked", "region_locked"};
    json_t *entry = json_object();
    int column = 0;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        json_object_set_new(entry, counts[i], json_integer(sqlite3_column_int64(row, column++)));
    }
    for (int i = 0; i < COUNT_OF(flags); i++) {
        json_object_set_new(entry, flags[i], json_boolean(sqlite3_column_int(row, column++)));
    }
    json_object_set_new(entry, "op", db_column_label(row, column++));
    json_object_set_new(entry, "author", db_column_label(row, column++));
    json_object_set_new(entry, "time", json_from_time(sqlite3_column_int64(row, column++)));
    int64_t group = sqlite3_column_int64(row, column++);
    json_object_set_new(entry, "group", group ? json_integer(group) : json_null());
    json_object_set_new(entry, "total_amount",
                        json_from_double(sqlite3_column_double(row, column++)));
    json_object_set_new(entry, "settings", settings_from_column(row, column++));
    Trail trail = trail_from_column(row, column++);
    json_object_set_new(entry, "path", trail_to_json(&trail));
    json_object_set_new(entry, "area", json_from_area(grid, db_column_rect(row, column)));
    return entry;
}

json_t *entries_describe(Db *db, const Grid *grid, int64_t id) {
    sqlite3_stmt *row = db_select(
        db,
        "SELECT id, author, steps, (SELECT count(*) FROM steps WHERE entry = id AND skipped), dabs,"
        " active, locked, " REGION_LOCKED ", op, name, time, in_group, total_amount,"
        " coalesce(brief, (SELECT op FROM steps WHERE revision = first_step)), path, x0, y0, x1, y1"
        " FROM entries WHERE id = ?",
        DB_VALUES(db_integer(id)));
    json_t *entry = db_next(db, row) ? entry_from_row(row, grid) : NULL;
    db_finish(row);
    return entry;
}

typedef struct {
    int column, row; // the nearest sample; -1 for anywhere
    double x, y;     // of that sample
} Spot;

static Spot spot_of(const Grid *grid, const double at[2]) {
    if (isnan(at[0])) {
        return (Spot){.column = -1, .row = -1};
    }
    int column = (int)clamp(round(at[0] / grid->cell_x), 0, grid->width - 1);
    int row = (int)clamp(round(at[1] / grid->cell_y), 0, grid->height - 1);
    return (Spot){
        .column = column, .row = row, .x = column * grid->cell_x, .y = row * grid->cell_y};
}

static bool entry_reaches(Db *db, const Grid *grid, int64_t id, Spot spot) {
    sqlite3_stmt *rows = db_select(
        db,
        "SELECT revision FROM entries JOIN steps ON revision BETWEEN first_step AND last_step"
        " WHERE id = ?1 AND entry = ?1"
        " AND write_x0 <= ?2 AND write_x1 > ?2 AND write_y0 <= ?3 AND write_y1 > ?3",
        DB_VALUES(db_integer(id), db_integer(spot.column), db_integer(spot.row)));
    bool reaches = false;
    while (!reaches && db_next(db, rows)) {
        Op op;
        Error ignored;
        if (log_op(db, grid, sqlite3_column_int64(rows, 0), &op, &ignored)) {
            reaches = op_reaches(&op, spot.x, spot.y);
            op_free(&op);
        }
    }
    db_finish(rows);
    return reaches;
}

#define SEARCH                                                                                     \
    "SELECT id FROM entries WHERE id > ?1 AND id < ?2 AND (?3 = 0 OR author = ?3)"                 \
    " AND (?4 = 0 OR in_group = ?4)"                                                               \
    " AND (?5 < 0 OR (x0 <= ?5 AND x1 > ?5 AND y0 <= ?6 AND y1 > ?6))"

json_t *entries_search(Db *db, const Grid *grid, const EntryQuery *query) {
    Spot spot = spot_of(grid, query->at);
    sqlite3_stmt *rows = db_select(
        db, query->order ? SEARCH " ORDER BY id DESC" : SEARCH " ORDER BY id",
        DB_VALUES(db_integer(query->after), db_integer(query->before ? query->before : INT64_MAX),
                  db_integer(query->author), db_integer(query->group), db_integer(spot.column),
                  db_integer(spot.row)));
    json_t *entries = json_array();
    int64_t last = 0;
    bool has_more = false;
    while (!has_more && db_next(db, rows)) {
        int64_t id = sqlite3_column_int64(rows, 0);
        if (spot.column >= 0 && !entry_reaches(db, grid, id, spot)) {
            continue;
        }
        has_more = (int64_t)json_array_size(entries) == query->limit;
        if (!has_more) {
            json_array_append_new(entries, entries_describe(db, grid, id));
            last = id;
        }
    }
    db_finish(rows);
    return json_pack("{s:o, s:o}", "entries", entries, "next",
                     has_more ? json_integer(last) : json_null());
}

json_t *entries_authors(Db *db, const Author *asker) {
    json_t *authors = json_array();
    // With max(), the name is that of the author's newest entry.
    sqlite3_stmt *rows =
        db_select(db, "SELECT author, name, count(*), max(id) FROM entries GROUP BY author", NULL);
    while (db_next(db, rows)) {
        json_array_append_new(
            authors, json_pack("{s:I, s:o, s:I}", "id", sqlite3_column_int64(rows, 0), "name",
                               db_column_label(rows, 1), "entries", sqlite3_column_int64(rows, 2)));
    }
    int64_t own = log_find_author(db, asker);
    return json_pack("{s:o, s:o}", "authors", authors, "you",
                     own ? json_integer(own) : json_null());
}

int64_t entries_own_undo(Db *db, const Author *author, int64_t revision) {
    return db_scalar(db,
                     "SELECT id FROM entries WHERE author = ? AND active = 1 AND NOT locked"
                     " AND first_step <= ? AND NOT " REGION_LOCKED " ORDER BY id DESC",
                     DB_VALUES(db_integer(log_find_author(db, author)), db_integer(revision)));
}

int64_t entries_own_redo(Db *db, const Author *author) {
    return db_scalar(db,
                     "SELECT id FROM entries WHERE author = ?1 AND active = 0 AND flipped_by = ?1"
                     " AND flipped_at > (SELECT first_step FROM entries WHERE id ="
                     "   (SELECT max(id) FROM entries WHERE author = ?1))"
                     " AND NOT locked AND NOT " REGION_LOCKED " ORDER BY flipped_at DESC",
                     DB_VALUES(db_integer(log_find_author(db, author))));
}
