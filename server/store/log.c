#include "server/store/log.h"

#include "common/base/memory.h"
#include "common/ops/outline.h"
#include "common/scenery/object.h"
#include "proto/op_json.h"
#include "server/store/trail.h"

#include <inttypes.h>
#include <time.h>

int64_t log_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t log_find_author(Db *db, const Author *author) {
    return db_scalar(db, "SELECT id FROM authors WHERE identity = ?",
                     DB_VALUES(db_digest(&author->identity)));
}

static int64_t enrol_author(Db *db, const Author *author) {
    int64_t id = log_find_author(db, author);
    return id ? id
              : db_insert(db, "INSERT INTO authors (identity) VALUES (?)",
                          DB_VALUES(db_digest(&author->identity)));
}

static int64_t entry_for_step(Db *db, const Author *author, const Digest *stroke, const Op *op,
                              int64_t revision) {
    int64_t open =
        db_scalar(db, "SELECT id FROM entries WHERE stroke = ?", DB_VALUES(db_digest(stroke)));
    if (open) {
        return open;
    }
    return db_insert(db,
                     "INSERT INTO entries (op, author, name, time, first_step, stroke, active,"
                     " locked, steps, dabs, total_amount) VALUES (?, ?, ?, ?, ?, ?, 1, 0, 0, 0, 0)",
                     DB_VALUES(db_text(op->type->name), db_integer(enrol_author(db, author)),
                               db_text(author->name), db_integer(log_time()), db_integer(revision),
                               db_digest(stroke)));
}

static void extend_entry(Db *db, int64_t entry, const Op *op, const Step *step) {
    Rect area = step->footprint.writes.samples;
    Trail trail = {0};
    sqlite3_stmt *row = db_select(db, "SELECT x0, y0, x1, y1, path FROM entries WHERE id = ?",
                                  DB_VALUES(db_integer(entry)));
    if (db_next(db, row)) {
        area = rect_union(area, db_column_rect(row, 0));
        trail = trail_from_column(row, 4);
        db_finish(row);
    }
    trail_extend(&trail, op);
    int dabs = op_dabs(op).count;
    db_run(db,
           "UPDATE entries SET last_step = ?, steps = steps + 1, x0 = ?, y0 = ?, x1 = ?, y1 = ?,"
           " path = ?, dabs = dabs + ?, total_amount = total_amount + ? WHERE id = ?",
           DB_VALUES(db_integer(step->revision), DB_RECT(area), trail_value(&trail),
                     db_integer(dabs), db_real(dabs * op_number(op, "amount")), db_integer(entry)));
}

// Its lists give way to a count, and its recipes to the name of a model.
static void note_brief(Db *db, int64_t entry, int64_t revision, json_t *op) {
    const json_t *group_recipe = json_object_get(op, "recipe");
    const json_t *recipe =
        group_recipe ? group_recipe : json_array_get(json_object_get(op, "recipes"), 0);
    if (recipe) {
        json_object_set(op, "model", json_object_get(recipe, "model"));
    }
    size_t count = json_array_size(json_object_get(op, "objects")) +
                   json_array_size(json_object_get(op, "ids"));
    json_object_set_new(op, "count", json_integer((json_int_t)count));
    static const char *const long_fields[] = {"recipe", "recipes", "objects", "ids", "at", "first"};
    for (int i = 0; i < COUNT_OF(long_fields); i++) {
        json_object_del(op, long_fields[i]);
    }
    char *text = json_to_text(op);
    db_run(db, "UPDATE entries SET brief = ? WHERE id = ? AND first_step = ?",
           DB_VALUES(db_text(text), db_integer(entry), db_integer(revision)));
    free(text);
}

#define REGION_VALUES(region)                                                                      \
    DB_RECT((region).samples), db_integer((region).layers), db_integer((region).settings),         \
        db_integer((int64_t)(region).aisles)

#define FOOTPRINT_COLUMNS                                                                          \
    "read_x0, read_y0, read_x1, read_y1, read_layers, read_settings, read_aisles,"                 \
    " write_x0, write_y0, write_x1, write_y1, write_layers, write_settings, write_aisles"

int64_t log_add_step(Db *db, const Author *author, const Digest *stroke, const Op *op,
                     const Step *step) {
    int64_t entry = entry_for_step(db, author, stroke, op, step->revision);
    extend_entry(db, entry, op, step);
    json_t *json = op_to_json(op);
    char *text = json_to_text(json);
    db_run(db,
           "INSERT INTO steps (revision, entry, version, op, cost, skipped, " FOOTPRINT_COLUMNS ")"
           " VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           DB_VALUES(db_integer(step->revision), db_integer(entry), db_integer(op->type->version),
                     db_text(text), db_integer(step->cost), REGION_VALUES(step->footprint.reads),
                     REGION_VALUES(step->footprint.writes)));
    if (region_is_of_scenery(&step->footprint.writes)) {
        note_brief(db, entry, step->revision, json);
    }
    free(text);
    json_decref(json);
    return entry;
}

int64_t log_next_object_id(Db *db, const Digest *stroke) {
    int64_t in_open_entry =
        db_scalar(db, "SELECT id * ? + numbered FROM entries WHERE stroke = ?",
                  DB_VALUES(db_integer(SCENERY_IDS_PER_ENTRY), db_digest(stroke)));
    if (in_open_entry) {
        return in_open_entry;
    }
    int64_t last = db_scalar(db, "SELECT seq FROM sqlite_sequence WHERE name = 'entries'", NULL);
    return (last + 1) * SCENERY_IDS_PER_ENTRY;
}

void log_count_object_ids(Db *db, int64_t entry, int count) {
    db_run(db, "UPDATE entries SET numbered = numbered + ? WHERE id = ?",
           DB_VALUES(db_integer(count), db_integer(entry)));
}

void log_label_entry(Db *db, int64_t entry, const char *label) {
    db_run(db, "UPDATE entries SET op = ? WHERE id = ?",
           DB_VALUES(db_text(label), db_integer(entry)));
}

void log_close_entry(Db *db, int64_t entry) {
    db_run(db, "UPDATE entries SET stroke = NULL WHERE id = ?", DB_VALUES(db_integer(entry)));
}

void log_close_stroke(Db *db, const Digest *stroke) {
    db_run(db, "UPDATE entries SET stroke = NULL WHERE stroke = ?", DB_VALUES(db_digest(stroke)));
}

void log_close_all_strokes(Db *db) {
    db_run(db, "UPDATE entries SET stroke = NULL WHERE stroke IS NOT NULL", NULL);
}

void log_add_flip(Db *db, int64_t revision, const Author *author, int64_t entry, bool active) {
    int64_t author_id = enrol_author(db, author);
    db_run(db, "INSERT INTO flips VALUES (?, ?, ?, ?, ?)",
           DB_VALUES(db_integer(revision), db_integer(entry), db_integer(active),
                     db_integer(author_id), db_integer(log_time())));
    db_run(db,
           "UPDATE entries SET active = ?, flipped_at = ?, flipped_by = ?, stroke = NULL"
           " WHERE id = ?",
           DB_VALUES(db_integer(active), db_integer(revision), db_integer(author_id),
                     db_integer(entry)));
}

void log_set_locked(Db *db, int64_t entry, bool locked) {
    db_run(db, "UPDATE entries SET locked = ? WHERE id = ?",
           DB_VALUES(db_integer(locked), db_integer(entry)));
}

void log_lock_all(Db *db) {
    db_run(db, "UPDATE entries SET locked = 1 WHERE NOT locked", NULL);
}

void log_set_skipped(Db *db, int64_t revision, bool skipped) {
    db_run(db, "UPDATE steps SET skipped = ? WHERE revision = ?",
           DB_VALUES(db_integer(skipped), db_integer(revision)));
}

static Region region_from_row(sqlite3_stmt *row, int column, const Grid *grid) {
    return (Region){
        .samples = rect_intersection(db_column_rect(row, column), grid_area(grid)),
        .layers = (unsigned)sqlite3_column_int(row, column + 4),
        .settings = (unsigned)sqlite3_column_int(row, column + 5),
        .aisles = (uint64_t)sqlite3_column_int64(row, column + 6),
    };
}

bool log_steps(Db *db, const Grid *grid, Span span, Step **steps, int *count, Error *error) {
    sqlite3_stmt *rows =
        db_select(db,
                  "SELECT revision, entry, coalesce(active, 1), skipped, " FOOTPRINT_COLUMNS
                  ", cost FROM steps LEFT JOIN entries ON entries.id = entry"
                  " WHERE revision > ? AND revision <= ? ORDER BY revision",
                  DB_VALUES(db_integer(span.start), db_integer(span.end)));
    *steps = NULL;
    *count = 0;
    while (db_next(db, rows)) {
        *steps = memory_grow(*steps, *count, sizeof(Step));
        (*steps)[(*count)++] = (Step){
            .revision = sqlite3_column_int64(rows, 0),
            .entry = sqlite3_column_int64(rows, 1),
            .active = sqlite3_column_int(rows, 2),
            .skipped = sqlite3_column_int(rows, 3),
            .cost = sqlite3_column_int(rows, 18),
            .footprint = {.reads = region_from_row(rows, 4, grid),
                          .writes = region_from_row(rows, 11, grid)},
        };
    }
    if (!db_ok(db, error)) {
        free(*steps);
        return false;
    }
    return true;
}

bool log_op(Db *db, const Grid *grid, int64_t revision, Op *op, Error *error) {
    sqlite3_stmt *row = db_select(db, "SELECT op, version FROM steps WHERE revision = ?",
                                  DB_VALUES(db_integer(revision)));
    if (!db_next(db, row)) {
        db_damaged(db, "a step is missing");
        return db_ok(db, error);
    }
    const char *text = db_column_text(row, 0);
    json_t *json = json_parse(text, sqlite3_column_bytes(row, 0), error);
    bool read = json && op_from_json(json, sqlite3_column_int(row, 1), grid, op, error);
    json_decref(json);
    db_finish(row);
    if (!read) {
        error->code = ERROR_DAMAGED;
        error_prefix(error, "step %" PRId64 " of the world's log cannot be read: ", revision);
    }
    return read;
}
