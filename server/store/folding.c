#include "server/store/folding.h"

#include "server/store/checkpoints.h"
#include "server/store/cuts.h"
#include "server/store/log.h"
#include "server/store/receipts.h"
#include "server/store/roads.h"
#include "server/store/tiles.h"

#include <math.h>

#define DAY_MILLISECONDS INT64_C(86400000)

// A floor that was cut off sends its unanswered footfalls again when it returns.
enum {
    RECEIPT_DAYS = 7
};

// For a query on `entries`, where ?1 is the first id that the rule keeps. A group stays whole.
#define FORGOTTEN                                                                                  \
    "(id < ?1 AND (in_group IS NULL OR in_group NOT IN"                                            \
    " (SELECT in_group FROM entries WHERE id >= ?1 AND in_group IS NOT NULL)))"

static int64_t first_kept_id(Db *db, const FoldRule *rule) {
    int64_t id = rule->before;
    if (rule->keep > 0) {
        id = db_scalar(db, "SELECT min(id) FROM (SELECT id FROM entries ORDER BY id DESC LIMIT ?)",
                       DB_VALUES(db_integer(rule->keep)));
    } else if (!isnan(rule->older_than)) {
        int64_t since = log_time() - (int64_t)(rule->older_than * DAY_MILLISECONDS);
        id = db_scalar(db, "SELECT id FROM entries WHERE time >= ? ORDER BY id",
                       DB_VALUES(db_integer(since)));
    }
    return id ? id : INT64_MAX;
}

static json_t *time_from_column(sqlite3_stmt *row, int column) {
    return sqlite3_column_type(row, column) == SQLITE_NULL
               ? json_null()
               : json_from_time(sqlite3_column_int64(row, column));
}

static json_t *describe_forgotten(Db *db, int64_t first_kept) {
    sqlite3_stmt *row =
        db_select(db,
                  "SELECT count(*), sum(NOT active), sum(locked), min(time), max(time),"
                  " (SELECT count(*) FROM entries) - count(*) FROM entries WHERE " FORGOTTEN,
                  DB_VALUES(db_integer(first_kept)));
    if (!db_next(db, row)) {
        return json_object();
    }
    json_t *forgotten =
        json_pack("{s:I, s:I, s:I, s:o, s:o, s:I}", "entries", sqlite3_column_int64(row, 0),
                  "undone", sqlite3_column_int64(row, 1), "locked", sqlite3_column_int64(row, 2),
                  "from", time_from_column(row, 3), "until", time_from_column(row, 4), "kept",
                  sqlite3_column_int64(row, 5));
    db_finish(row);
    return forgotten;
}

json_t *folding_foresee(Db *db, const FoldRule *rule) {
    return describe_forgotten(db, first_kept_id(db, rule));
}

// The cut that is to be the base.
static int64_t find_new_base(Db *db, int64_t first_kept) {
    // Entries are numbered in the order of their first steps.
    int64_t step =
        db_scalar(db, "SELECT first_step FROM entries WHERE NOT " FORGOTTEN " ORDER BY id",
                  DB_VALUES(db_integer(first_kept)));
    return cuts_before(db, step ? step : CUT_HEAD);
}

// Returns how many steps have gone.
static int64_t forget_entries(Db *db, int64_t first_kept, int64_t base) {
    const DbValue *kept = DB_VALUES(db_integer(first_kept));
    int64_t steps =
        db_change(db, "DELETE FROM steps WHERE revision <= ?", DB_VALUES(db_integer(base)));
    steps += db_change(db,
                       "DELETE FROM steps WHERE EXISTS"
                       " (SELECT 1 FROM entries WHERE id = entry AND NOT active AND " FORGOTTEN ")",
                       kept);
    db_run(db,
           "UPDATE steps SET entry = ?2"
           " WHERE EXISTS (SELECT 1 FROM entries WHERE id = entry AND " FORGOTTEN ")",
           DB_VALUES(db_integer(first_kept), db_integer(NO_ENTRY)));
    db_run(db, "DELETE FROM entries WHERE " FORGOTTEN, kept);
    db_script(db, "DELETE FROM flips WHERE NOT EXISTS (SELECT 1 FROM entries WHERE id = entry);"
                  "DELETE FROM entry_groups"
                  " WHERE NOT EXISTS (SELECT 1 FROM entries WHERE in_group = entry_groups.id)");
    return steps;
}

static void move_base(Db *db, const Grid *grid, int64_t base) {
    // Only their summaries are looked at, so they need no source.
    Terrain *old = tiles_load_cut(db, grid, NULL, 0);
    Terrain *new = tiles_load_cut(db, grid, NULL, base);
    checkpoints_leave_base(db, old, new);
    terrain_free(old);
    terrain_free(new);

    const DbValue *cut = DB_VALUES(db_integer(base));
    db_run(db,
           "DELETE FROM tiles WHERE cut <"
           " (SELECT max(cut) FROM tiles AS other WHERE other.key = tiles.key AND other.cut <= ?)",
           cut);
    db_run(db, "UPDATE tiles SET cut = 0 WHERE cut BETWEEN 1 AND ?", cut);
    db_run(db, "DELETE FROM cuts WHERE revision BETWEEN 1 AND ?", cut);
}

// Whatever an operation calls the field, an attachment's hash is a text in it.
static int64_t drop_unused_attachments(Db *db) {
    return db_change(db,
                     "DELETE FROM attachments WHERE hash NOT IN (SELECT field.value"
                     " FROM steps, json_each(steps.op) AS field WHERE field.type = 'text')",
                     NULL);
}

static void drop_unused_blobs(Db *db) {
    db_script(db, "DELETE FROM orphans; DELETE FROM blobs WHERE id NOT IN"
                  " (SELECT blob FROM tiles UNION SELECT blob FROM checkpoint_tiles)");
}

static void drop_old_receipts(Db *db) {
    int64_t recent = log_time() - RECEIPT_DAYS * DAY_MILLISECONDS;
    int64_t oldest_entry = db_scalar(db, "SELECT min(time) FROM entries", NULL);
    receipts_drop_before(db, oldest_entry && oldest_entry < recent ? oldest_entry : recent);
}

static uint64_t hash_at_last_cut(Db *db, const Grid *grid) {
    Terrain *terrain = tiles_load_cut(db, grid, NULL, CUT_HEAD);
    uint64_t hash = terrain_hash(terrain);
    terrain_free(terrain);
    return hash;
}

json_t *folding_apply(Db *db, const Grid *grid, const FoldRule *rule) {
    uint64_t hash = hash_at_last_cut(db, grid);
    int64_t first_kept = first_kept_id(db, rule);
    int64_t base = find_new_base(db, first_kept);
    json_t *gone = describe_forgotten(db, first_kept);
    roads_fold(db, base);
    json_object_set_new(gone, "steps", json_integer(forget_entries(db, first_kept, base)));
    json_object_set_new(gone, "uploads", json_integer(drop_unused_attachments(db)));
    json_object_set_new(gone, "checkpoints", json_integer(checkpoints_drop_unused(db)));
    move_base(db, grid, base);
    drop_unused_blobs(db);
    drop_old_receipts(db);
    if (hash_at_last_cut(db, grid) != hash) {
        db_damaged(db, "compacting would have changed its terrain");
    }
    return gone;
}
