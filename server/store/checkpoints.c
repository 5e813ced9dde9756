#include "server/store/checkpoints.h"

#include "server/store/log.h"

#include <inttypes.h>

static bool keep_tile(Db *db, int64_t checkpoint, Key key, Tile *tile, Error *error) {
    int64_t blob = db_scalar(db, "SELECT blob FROM checkpoint_tiles WHERE key = ? AND hash = ?",
                             DB_VALUES(db_integer(key), db_integer((int64_t)tile->summary.hash)));
    if (!blob && !tiles_put_blob(db, tile, &blob, error)) {
        return false;
    }
    db_run(db,
           "INSERT INTO checkpoint_tiles (checkpoint, " TILE_COLUMNS ")"
           " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
           DB_VALUES(db_integer(checkpoint), TILE_VALUES(key, blob, tile->summary)));
    return db_ok(db, error);
}

int64_t checkpoint_add(Db *db, NewCheckpoint checkpoint, Progress *progress, Error *error) {
    int64_t id = db_insert(
        db,
        "INSERT INTO checkpoints (name, revision, author, time, removed) VALUES (?, ?, ?, ?, 0)",
        DB_VALUES(db_text(checkpoint.name), db_integer(checkpoint.revision),
                  db_text(checkpoint.author), db_integer(log_time())));
    const Grid *grid = terrain_grid(checkpoint.terrain);
    // Only its hashes are looked at, so it needs no source.
    Terrain *base = tiles_load_cut(db, grid, NULL, 0);
    Bitset keys = bitset_make(key_limit(grid));
    terrain_differences(base, checkpoint.terrain, &keys);
    terrain_free(base);
    bool is_kept = true;
    BITSET_EACH(key, &keys) {
        is_kept = is_kept && progress_report(progress, (double)key / key_limit(grid), error) &&
                  keep_tile(db, id, key, terrain_get(checkpoint.terrain, key), error);
    }
    bitset_free(&keys);
    if (!is_kept) {
        db_spoil(db, error);
    }
    return is_kept ? id : 0;
}

Terrain *checkpoint_load(Db *db, const Grid *grid, TileSource *source, int64_t id, Error *error) {
    bool exists =
        db_scalar(db, "SELECT 1 FROM checkpoints WHERE id = ?", DB_VALUES(db_integer(id)));
    Terrain *terrain = tiles_load_cut(db, grid, source, 0);
    sqlite3_stmt *rows =
        db_select(db, "SELECT " TILE_COLUMNS " FROM checkpoint_tiles WHERE checkpoint = ?",
                  DB_VALUES(db_integer(id)));
    tiles_set_from_rows(db, rows, source, terrain);
    if (db_ok(db, error) &&
        (exists || fail(error, ERROR_NOT_FOUND, "the world has no checkpoint %" PRId64, id))) {
        return terrain;
    }
    terrain_free(terrain);
    return NULL;
}

bool checkpoint_remove(Db *db, int64_t id) {
    return db_change(db, "UPDATE checkpoints SET removed = 1 WHERE id = ? AND NOT removed",
                     DB_VALUES(db_integer(id))) > 0;
}

int64_t checkpoints_drop_unused(Db *db) {
    int64_t count = db_change(db,
                              "DELETE FROM checkpoints WHERE removed AND id NOT IN"
                              " (SELECT checkpoint FROM (SELECT checkpoint FROM target"
                              "   UNION SELECT flat FROM study"
                              "   UNION SELECT checkpoint FROM participants"
                              "   UNION SELECT json_extract(op, '$.checkpoint') FROM steps)"
                              "  WHERE checkpoint IS NOT NULL)",
                              NULL);
    db_run(db, "DELETE FROM checkpoint_tiles WHERE checkpoint NOT IN (SELECT id FROM checkpoints)",
           NULL);
    return count;
}

void checkpoints_leave_base(Db *db, const Terrain *base, const Terrain *next) {
    Bitset keys = bitset_make(key_limit(terrain_grid(base)));
    terrain_differences(base, next, &keys);
    BITSET_EACH(key, &keys) {
        // A key with no row has its default, which is constant.
        int64_t blob = db_scalar(db, "SELECT blob FROM tiles WHERE key = ? AND cut = 0",
                                 DB_VALUES(db_integer(key)));
        db_run(db,
               "INSERT OR IGNORE INTO checkpoint_tiles (checkpoint, " TILE_COLUMNS ")"
               " SELECT id, ?, ?, ?, ?, ?, ?, ? FROM checkpoints",
               DB_VALUES(TILE_VALUES(key, blob, terrain_get(base, key)->summary)));
        db_run(
            db, "DELETE FROM checkpoint_tiles WHERE key = ? AND hash = ?",
            DB_VALUES(db_integer(key), db_integer((int64_t)terrain_get(next, key)->summary.hash)));
    }
    bitset_free(&keys);
}
