// The tiles saved in a world file.
#pragma once

#include "common/terrain/terrain.h"
#include "server/store/db.h"

#include <pthread.h>

// Loads deferred tiles through one connection, from any thread.
typedef struct {
    TileSource source;
    Db *db;
    bool is_sole_user; // of `db`; if not, a failure is left for its transaction to find
    pthread_mutex_t turn;
} BlobSource;

// Set `db` before the first load.
void blob_source_init(BlobSource *blobs, bool is_sole_user);
void blob_source_destroy(BlobSource *blobs);

// As db_replace(), between two loads.
void blob_source_reconnect(BlobSource *blobs, Db *fresh);

// The terrain at a cut, with every tile deferred.
Terrain *tiles_load_cut(Db *db, const Grid *grid, TileSource *source, int64_t cut);

// A key's tile at a cut, deferred; NULL if it has its default there.
Tile *tiles_find(Db *db, const Grid *grid, TileSource *source, int64_t cut, Key key);

// The key has no row at that cut yet.
bool tiles_put(Db *db, int64_t cut, Key key, Tile *tile, Error *error);

// Removes a key's row from a cut, if it has one. A blob with an id up to `keep_up_to` is kept as an
// orphan, since a tile of the world as it was opened may be waiting to load it.
void tiles_remove(Db *db, int64_t cut, Key key, int64_t keep_up_to);

// Loads every tile of every cut and checkpoint, which checks it against its hash.
bool tiles_check_all(Db *db, const Grid *grid, TileSource *source, Progress *progress,
                     Error *error);

int64_t tiles_newest_blob(Db *db);
void tiles_drop_orphans(Db *db);

// For tables that keep tiles as `tiles` does.
#define TILE_COLUMNS "key, blob, hash, min, max, sum, voids"
#define TILE_VALUES(key, blob, summary)                                                            \
    db_integer(key), db_integer(blob), db_integer((int64_t)(summary).hash),                        \
        db_integer((summary).min), db_integer((summary).max), db_integer((summary).sum),           \
        db_integer((summary).voids)

// Sets a deferred tile for each row of a query that begins with TILE_COLUMNS.
void tiles_set_from_rows(Db *db, sqlite3_stmt *rows, TileSource *source, Terrain *terrain);

// Saves a tile's samples, and gives their blob's id: 0 for a constant tile.
bool tiles_put_blob(Db *db, Tile *tile, int64_t *id, Error *error);
