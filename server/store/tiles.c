#include "server/store/tiles.h"

#include "proto/codec.h"

#include <string.h>

// Ends a use of the connection, and says whether that went well.
static bool end_turn(BlobSource *blobs, Error *error) {
    bool is_sound = db_ok(blobs->db, error);
    // One bad tile must not make the others unreadable.
    if (!is_sound && blobs->is_sole_user) {
        db_rollback(blobs->db);
    }
    pthread_mutex_unlock(&blobs->turn);
    return is_sound;
}

static bool fetch_blob(BlobSource *blobs, int64_t id, Buffer *coded, Error *error) {
    pthread_mutex_lock(&blobs->turn);
    sqlite3_stmt *row =
        db_select(blobs->db, "SELECT coded FROM blobs WHERE id = ?", DB_VALUES(db_integer(id)));
    if (db_next(blobs->db, row)) {
        const void *stored = sqlite3_column_blob(row, 0);
        buffer_append(coded, stored, sqlite3_column_bytes(row, 0));
        db_finish(row);
    } else {
        db_damaged(blobs->db, "a tile is missing");
    }
    return end_turn(blobs, error);
}

static bool report_damage(BlobSource *blobs, const char *what, Error *error) {
    pthread_mutex_lock(&blobs->turn);
    db_damaged(blobs->db, what);
    return end_turn(blobs, error);
}

// A shelf has no height.
static bool decode_blob(const Buffer *coded, int width, int height, int32_t *samples,
                        Error *fault) {
    if (height > 0) {
        return codec_decode(coded->bytes, coded->size, width, height, samples, fault);
    }
    if (coded->size == 0 || coded->size != (size_t)width) {
        return fail(fault, ERROR_DAMAGED, "a shelf of scenery is not of its size");
    }
    memcpy(samples, coded->bytes, coded->size);
    return true;
}

// It decodes after its turn at the connection, so that many threads can load at once.
static bool load_blob(TileSource *source, int64_t id, int width, int height, int32_t *samples,
                      Error *error) {
    BlobSource *blobs = (BlobSource *)source;
    Buffer coded = {0};
    Error fault;
    bool is_loaded = fetch_blob(blobs, id, &coded, error) &&
                     (decode_blob(&coded, width, height, samples, &fault) ||
                      report_damage(blobs, fault.message, error));
    buffer_free(&coded);
    return is_loaded;
}

void blob_source_init(BlobSource *blobs, bool is_sole_user) {
    *blobs = (BlobSource){.source = {.load = load_blob}, .is_sole_user = is_sole_user};
    pthread_mutex_init(&blobs->turn, NULL);
}

void blob_source_reconnect(BlobSource *blobs, Db *fresh) {
    pthread_mutex_lock(&blobs->turn);
    db_replace(blobs->db, fresh);
    pthread_mutex_unlock(&blobs->turn);
}

void blob_source_destroy(BlobSource *blobs) {
    pthread_mutex_destroy(&blobs->turn);
}

// NULL if the row makes no sense.
static Tile *tile_from_row(Db *db, sqlite3_stmt *row, const Grid *grid, TileSource *source) {
    int64_t key = sqlite3_column_int64(row, 0);
    if (!key_exists(grid, key)) {
        db_damaged(db, "a tile lies outside the world");
        return NULL;
    }
    Rect area = key_area(grid, (Key)key);
    TileSummary summary = {
        .hash = (uint64_t)sqlite3_column_int64(row, 2),
        .min = sqlite3_column_int(row, 3),
        .max = sqlite3_column_int(row, 4),
        .sum = sqlite3_column_int64(row, 5),
        .voids = sqlite3_column_int(row, 6),
    };
    int64_t blob = sqlite3_column_int64(row, 1);
    Tile *tile = key_is_shelf(key)
                     ? tile_deferred(summary.min, 0, summary, source, blob)
                     : tile_deferred(rect_width(area), rect_height(area), summary, source, blob);
    if (!tile_is_plausible(tile)) {
        db_damaged(db, "a tile's summary contradicts itself");
        tile_release(tile);
        return NULL;
    }
    return tile;
}

void tiles_set_from_rows(Db *db, sqlite3_stmt *rows, TileSource *source, Terrain *terrain) {
    while (db_next(db, rows)) {
        Tile *tile = tile_from_row(db, rows, terrain_grid(terrain), source);
        if (tile) {
            terrain_set(terrain, sqlite3_column_int(rows, 0), tile);
        }
    }
}

Terrain *tiles_load_cut(Db *db, const Grid *grid, TileSource *source, int64_t cut) {
    Terrain *terrain = terrain_new(grid);
    // With max(), SQLite takes the other columns from the row that has the maximum.
    sqlite3_stmt *rows =
        db_select(db, "SELECT " TILE_COLUMNS ", max(cut) FROM tiles WHERE cut <= ? GROUP BY key",
                  DB_VALUES(db_integer(cut)));
    tiles_set_from_rows(db, rows, source, terrain);
    return terrain;
}

Tile *tiles_find(Db *db, const Grid *grid, TileSource *source, int64_t cut, Key key) {
    sqlite3_stmt *row = db_select(
        db, "SELECT " TILE_COLUMNS " FROM tiles WHERE key = ? AND cut <= ? ORDER BY cut DESC",
        DB_VALUES(db_integer(key), db_integer(cut)));
    Tile *tile = db_next(db, row) ? tile_from_row(db, row, grid, source) : NULL;
    db_finish(row);
    return tile;
}

bool tiles_check_all(Db *db, const Grid *grid, TileSource *source, Progress *progress,
                     Error *error) {
    double count = (double)db_scalar(
        db, "SELECT (SELECT count(*) FROM tiles) + (SELECT count(*) FROM checkpoint_tiles)", NULL);
    sqlite3_stmt *rows =
        db_select(db,
                  "SELECT " TILE_COLUMNS " FROM tiles UNION ALL SELECT " TILE_COLUMNS
                  " FROM checkpoint_tiles",
                  NULL);
    bool is_sound = true;
    for (int64_t done = 0; is_sound && db_next(db, rows); done++) {
        Tile *tile = tile_from_row(db, rows, grid, source);
        is_sound = tile && tile_load(tile, error) &&
                   progress_report(progress, (double)done / count, error);
        tile_release(tile);
    }
    db_finish(rows);
    return db_ok(db, error) && is_sound;
}

bool tiles_put_blob(Db *db, Tile *tile, int64_t *id, Error *error) {
    int32_t scratch[TILE_AREA];
    *id = 0;
    if (tile_is_constant(tile, scratch)) {
        return true;
    }
    if (!tile_load(tile, error)) {
        return false;
    }
    Buffer coded = {0};
    if (tile_is_packed(tile)) {
        buffer_append(&coded, tile_bytes(tile), tile->width);
    } else {
        codec_encode(tile_samples(tile, scratch, error), tile->width, tile->height, &coded);
    }
    *id = db_insert(db, "INSERT INTO blobs (coded) VALUES (?)",
                    DB_VALUES(db_blob(coded.bytes, coded.size)));
    buffer_free(&coded);
    return true;
}

bool tiles_put(Db *db, int64_t cut, Key key, Tile *tile, Error *error) {
    int64_t blob;
    if (!tiles_put_blob(db, tile, &blob, error)) {
        return false;
    }
    db_run(db, "INSERT INTO tiles (cut, " TILE_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
           DB_VALUES(db_integer(cut), TILE_VALUES(key, blob, tile->summary)));
    return db_ok(db, error);
}

void tiles_remove(Db *db, int64_t cut, Key key, int64_t keep_up_to) {
    const DbValue *row = DB_VALUES(db_integer(key), db_integer(cut));
    int64_t blob = db_scalar(db, "SELECT blob FROM tiles WHERE key = ? AND cut = ?", row);
    db_run(db, "DELETE FROM tiles WHERE key = ? AND cut = ?", row);
    if (blob > keep_up_to) {
        db_run(db, "DELETE FROM blobs WHERE id = ?", DB_VALUES(db_integer(blob)));
    } else if (blob > 0) {
        db_run(db, "INSERT INTO orphans VALUES (?)", DB_VALUES(db_integer(blob)));
    }
}

int64_t tiles_newest_blob(Db *db) {
    return db_scalar(db, "SELECT max(id) FROM blobs", NULL);
}

void tiles_drop_orphans(Db *db) {
    if (db_scalar(db, "SELECT 1 FROM orphans", NULL)) {
        db_script(db, "DELETE FROM blobs WHERE id IN (SELECT blob FROM orphans);"
                      "DELETE FROM orphans");
    }
}
