#include "server/store/schema.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/store/roads.h"

// migrations[n] takes a file from version n to n + 1. One that has been released never changes.
// store_peek() and store_alter_copy() take a file of any version as it is, so what they use of
// `world`, `head`, `invites` and `receipts` has to stay. See docs/data.md.
static const char *const migrations[] = {
    // One row, fixed when the world is made. `placed` says whether it has a georeference.
    "CREATE TABLE world (uid TEXT, width INT, height INT, cell_x REAL, cell_y REAL, step_bits INT,"
    "  placed INT, epsg INT, x REAL, y REAL, dx REAL, dy REAL, crs TEXT);"
    // One row: where the log ends, and the hash that replaying it must give.
    "CREATE TABLE head (revision INT, hash INT);"

    "CREATE TABLE authors (id INTEGER PRIMARY KEY, identity BLOB UNIQUE);"
    // `time` is in milliseconds since 1970. `stroke` is set while more steps may join the entry.
    // `flipped_at` is the revision of its last undo or redo. The rest sums up its steps for
    // showing: the samples that they write, and their `path`, as pairs of doubles.
    // `numbered` counts the ids that they gave to scenery. Those ids hold the entry's, so it is
    // never used again. `brief` stands for a first step that is too long to show: one on scenery.
    "CREATE TABLE entries (id INTEGER PRIMARY KEY AUTOINCREMENT, op TEXT, author INT, name TEXT,"
    "  time INT, numbered INT DEFAULT 0, brief TEXT,"
    "  first_step INT, last_step INT, steps INT, active INT, locked INT, stroke BLOB,"
    "  flipped_at INT, flipped_by INT, in_group INT, x0 INT, y0 INT, x1 INT, y1 INT, path BLOB,"
    "  dabs INT, total_amount REAL);"
    "CREATE INDEX grouped_entries ON entries (in_group) WHERE in_group IS NOT NULL;"
    "CREATE INDEX entries_by_author ON entries (author, active);"
    "CREATE INDEX open_entries ON entries (stroke) WHERE stroke IS NOT NULL;"
    // Steps and flips share one series of revisions. `op` is JSON. The rectangles are in samples.
    // `cost` is the microseconds that it took. `entry` is 0 if compacting has forgotten that.
    "CREATE TABLE steps (revision INTEGER PRIMARY KEY, entry INT, version INT, op TEXT,"
    " skipped INT,"
    "  read_x0 INT, read_y0 INT, read_x1 INT, read_y1 INT, read_layers INT, read_settings INT,"
    "  write_x0 INT, write_y0 INT, write_x1 INT, write_y1 INT, write_layers INT,"
    "  write_settings INT, read_aisles INT, write_aisles INT, cost INT);"
    "CREATE INDEX road_steps ON steps (revision) WHERE " ROAD_STEPS ";"
    // The `road` steps that were in effect when they were folded into the base.
    "CREATE TABLE folded_roads (revision INTEGER PRIMARY KEY, op TEXT);"
    "CREATE INDEX skipped_steps ON steps (entry) WHERE skipped;"
    "CREATE TABLE flips (revision INTEGER PRIMARY KEY, entry INT, active INT, author INT,"
    " time INT);"

    // `reads` holds the keys read since the cut before, as runs: pairs of int32, first and count.
    "CREATE TABLE cuts (revision INTEGER PRIMARY KEY, reads BLOB);"
    // A key has a row at a cut exactly when its tile differs from that at the cut before; with no
    // row at all it has its default. A constant tile has blob 0. A shelf of scenery is a tile too.
    "CREATE TABLE tiles (key INT, cut INT, blob INT, hash INT, min INT, max INT, sum INT, voids "
    "INT,"
    "  PRIMARY KEY (key, cut)) WITHOUT ROWID;"
    "CREATE TABLE blobs (id INTEGER PRIMARY KEY, coded BLOB);"
    // Blobs that no cut uses, but that a snapshot may still load until the world is closed.
    "CREATE TABLE orphans (blob INTEGER PRIMARY KEY);"

    "CREATE TABLE entry_groups (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT);"
    // In samples.
    "CREATE TABLE region_locks (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT,"
    "  x0 INT, y0 INT, x1 INT, y1 INT);"
    // A removed checkpoint stays until compacting finds that nothing refers to it.
    "CREATE TABLE checkpoints (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, revision INT,"
    "  author TEXT, time INT, removed INT);"
    // The tiles in which a checkpoint differs from the base. Only compacting deletes their blobs.
    "CREATE TABLE checkpoint_tiles (checkpoint INT, key INT, blob INT, hash INT, min INT, max INT,"
    "  sum INT, voids INT, PRIMARY KEY (checkpoint, key)) WITHOUT ROWID;"
    "CREATE INDEX checkpoint_tiles_by_content ON checkpoint_tiles (key, hash);"

    // `query` is JSON, in the world's metres.
    "CREATE TABLE saved_routes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, author TEXT,"
    "  query TEXT);"

    // `fields` is JSON. `wiped` is the revision of its last wipe.
    "CREATE TABLE floors (id TEXT PRIMARY KEY, fields TEXT, wiped INT, wiped_time INT);"

    "CREATE TABLE markers (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, x REAL, y REAL,"
    "  author TEXT);"

    // At most one row each. `plan` is JSON, and `flat` the checkpoint that participants start from.
    "CREATE TABLE target (checkpoint INT);"
    "CREATE TABLE study (plan TEXT, flat INT, flat_score REAL);"
    // `condition` and `question` count from 0 through the plan's lists. A time or a rating that is
    // not known yet is 0.
    "CREATE TABLE participants (id INTEGER PRIMARY KEY, condition INT, enrolled INT, started INT,"
    "  deadline INT, ended INT, withdrawn INT, checkpoint INT, ticked INT, paused INT);"
    "CREATE TABLE answers (participant INT, question INT, rating INT, comment TEXT,"
    "  PRIMARY KEY (participant, question)) WITHOUT ROWID;"
    // `elapsed` is the milliseconds into the task if it is `timed`, and else into the tutorial.
    "CREATE TABLE gestures (participant INT, revision INT, timed INT, elapsed INT, action TEXT,"
    "  score REAL, PRIMARY KEY (participant, revision)) WITHOUT ROWID;"

    // What steps refer to by hash, such as a stamp's image.
    "CREATE TABLE attachments (hash TEXT PRIMARY KEY, bytes BLOB);"
    // The answer to each request that came with a resend key.
    "CREATE TABLE receipts (key BLOB PRIMARY KEY, answer TEXT, time INT) WITHOUT ROWID;"
    // `expires` is 0 for never.
    "CREATE TABLE invites (id INTEGER PRIMARY KEY AUTOINCREMENT, token BLOB, role INT, name TEXT,"
    "  created INT, expires INT);",
};

static struct {
    const char *const *steps;
    int count;
} pretended;

void schema_pretend(const char *const *steps, int count) {
    pretended.steps = steps;
    pretended.count = count;
}

int schema_version(void) {
    return COUNT_OF(migrations) + pretended.count;
}

bool schema_check(Db *db, int *version, Error *error) {
    int64_t application = db_scalar(db, "PRAGMA application_id", NULL);
    *version = (int)db_scalar(db, "PRAGMA user_version", NULL);
    if (!db_ok(db, error)) {
        return false;
    }
    if (application != KNOLL_APPLICATION_ID || *version < 1) {
        return fail(error, ERROR_DAMAGED, "the file is not a Knoll world");
    }
    if (*version > schema_version()) {
        return fail(error, ERROR_DAMAGED,
                    "the world is in format %d and needs a newer Knoll; this one reads up to %d",
                    *version, schema_version());
    }
    return true;
}

void schema_step(Db *db, int version) {
    int beyond = version - COUNT_OF(migrations);
    db_script(db, beyond < 0 ? migrations[version] : pretended.steps[beyond]);
    char *stamp = text_format("PRAGMA application_id = %d; PRAGMA user_version = %d",
                              KNOLL_APPLICATION_ID, version + 1);
    db_script(db, stamp);
    free(stamp);
}

void schema_create(Db *db) {
    for (int version = 0; version < schema_version(); version++) {
        schema_step(db, version);
    }
}
