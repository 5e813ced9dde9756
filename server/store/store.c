#include "server/store/store.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/store/cuts.h"
#include "server/store/file/opening.h"
#include "server/store/file/upgrade.h"
#include "server/store/file/world_file.h"
#include "server/store/receipts.h"
#include "server/store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static void read_grid(Db *db, sqlite3_stmt *row, Grid *grid) {
    Error fault;
    if (!grid_init(grid, sqlite3_column_int64(row, 3), sqlite3_column_int64(row, 4),
                   sqlite3_column_double(row, 5), sqlite3_column_double(row, 6), &fault)) {
        db_damaged(db, fault.message);
        return;
    }
    if (grid->step_bits != sqlite3_column_int(row, 7)) {
        db_damaged(db, "its height step does not suit its cells");
    }
    grid->place = (Georeference){
        .known = sqlite3_column_int(row, 8),
        .epsg = sqlite3_column_int(row, 9),
        .x = sqlite3_column_double(row, 10),
        .y = sqlite3_column_double(row, 11),
        .dx = sqlite3_column_double(row, 12),
        .dy = sqlite3_column_double(row, 13),
    };
    text_copy(grid->place.definition, sizeof grid->place.definition, db_column_text(row, 14));
}

static bool read_header(Db *db, StoreHeader *header, Error *error) {
    sqlite3_stmt *row = db_select(db,
                                  "SELECT revision, hash, uid, width, height, cell_x, cell_y,"
                                  " step_bits, placed, epsg, x, y, dx, dy, crs FROM head, world",
                                  NULL);
    if (db_next(db, row)) {
        header->revision = sqlite3_column_int64(row, 0);
        header->hash = (uint64_t)sqlite3_column_int64(row, 1);
        text_copy(header->uid, sizeof header->uid, db_column_text(row, 2));
        read_grid(db, row, &header->grid);
        db_finish(row);
    } else {
        db_damaged(db, "it does not describe a world");
    }
    return db_ok(db, error);
}

static void write_header(Db *db, const Terrain *base) {
    const Grid *grid = terrain_grid(base);
    char uid[SECRET_SIZE];
    secret_make(uid);
    db_run(db, "INSERT INTO world VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           DB_VALUES(db_text(uid), db_integer(grid->width), db_integer(grid->height),
                     db_real(grid->cell_x), db_real(grid->cell_y), db_integer(grid->step_bits),
                     db_integer(grid->place.known), db_integer(grid->place.epsg),
                     db_real(grid->place.x), db_real(grid->place.y), db_real(grid->place.dx),
                     db_real(grid->place.dy), db_text(grid->place.definition)));
    db_run(db, "INSERT INTO head VALUES (0, ?)",
           DB_VALUES(db_integer((int64_t)terrain_hash(base))));
}

static bool thaw(Store *store) {
    Db *own = opening_connect(store->path, DB_READ_WRITE, &(int){0}, &store->hindrance);
    Db *shared = own ? db_open(store->path, DB_READ_WRITE, &store->hindrance) : NULL;
    if (!shared) {
        db_close(own);
        return false;
    }
    blob_source_reconnect(&store->shared_blobs, shared);
    blob_source_reconnect(&store->own_blobs, own);
    store->mode = DB_READ_WRITE;
    return true;
}

// The first writing to the file.
static bool take_over(Store *store, Error *error) {
    if (store->mode == DB_FROZEN && !thaw(store)) {
        *error = store->hindrance;
        return false;
    }
    // FULL syncs the log at every commit; with NORMAL, a power cut can lose acknowledged edits.
    db_script(store->db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                         "PRAGMA journal_size_limit = 8388608; PRAGMA secure_delete = FAST;"
                         "BEGIN IMMEDIATE");
    log_close_all_strokes(store->db);
    tiles_drop_orphans(store->db);
    store->is_taken_over = store_commit(store, error);
    return store->is_taken_over;
}

// To a file of an older format it only gives the version, and is left with no connection.
static bool connect(Store *store, const char *path, int *version, Error *error) {
    // Our shared lock keeps writers out; but a log left by one that was killed has to be read too.
    store->mode = store->read_only && !world_file_has_log(path) ? DB_FROZEN : DB_READ_WRITE;
    store->db = opening_connect_or_freeze(path, &store->mode, version, error);
    if (!store->db) {
        return false;
    }
    if (*version < schema_version()) {
        db_close(store->db);
        store->db = NULL;
        return true;
    }
    store->own_blobs.db = store->db;
    store->shared_blobs.db = db_open(path, store->mode, error);
    store->newest_blob_at_open = tiles_newest_blob(store->db);
    return store->shared_blobs.db && read_header(store->db, &store->header, error);
}

static bool connect_upgraded(Store *store, int version, Error *error) {
    if (!store->read_only) {
        return upgrade_in_place(store->path, version, error) &&
               connect(store, store->path, &version, error);
    }
    char *copy = upgrade_aside(store->path, version, error);
    if (!copy) {
        return false;
    }
    bool is_connected = connect(store, copy, &version, error);
    // Frozen connections need no name, so nothing is left behind however this process ends.
    unlink(copy);
    free(copy);
    return is_connected;
}

static void disconnect(Store *store) {
    db_close(store->shared_blobs.db);
    // The last to close folds the log into the file, and removes it.
    db_close(store->db);
    world_file_unlock(store->lock);
    blob_source_destroy(&store->own_blobs);
    blob_source_destroy(&store->shared_blobs);
    free(store->path);
    free(store);
}

void store_abandon(Store *store) {
    db_close(store->shared_blobs.db);
    opening_abandon(store->db, store->path);
    store->db = store->shared_blobs.db = NULL;
    disconnect(store);
}

Store *store_open(const char *path, bool read_only, Error *error) {
    int lock = world_file_lock(path, read_only, error);
    if (lock < 0) {
        return NULL;
    }
    Store *store = memory_new(1, sizeof *store);
    store->path = text_format("%s", path);
    store->read_only = read_only;
    store->lock = lock;
    blob_source_init(&store->own_blobs, false);
    blob_source_init(&store->shared_blobs, true);
    int version;
    if (!connect(store, path, &version, error) ||
        (version < schema_version() && !connect_upgraded(store, version, error))) {
        store_abandon(store);
        return NULL;
    }
    return store;
}

void store_close(Store *store) {
    if (store->is_taken_over) {
        // If this fails, the next opening does it.
        Error ignored;
        store_begin(store);
        tiles_drop_orphans(store->db);
        store_commit(store, &ignored);
    }
    disconnect(store);
}

// A transaction that has begun by reading does not wait for the write lock, which even a reader
// takes now and then: it fails at once.
static bool begin_with_write_lock(Db *db) {
    db_run(db, "BEGIN IMMEDIATE", NULL);
    if (db_ok(db, &(Error){0})) {
        return true;
    }
    db_rollback(db);
    return false;
}

void store_begin(Store *store) {
    // If this fails, reading can go on, and the next transaction tries again.
    if (!store->read_only && !store->is_taken_over) {
        take_over(store, &(Error){0});
    }
    if (!store->is_taken_over || !begin_with_write_lock(store->db)) {
        db_run(store->db, "BEGIN", NULL);
    }
}

void store_set_head(Store *store, int64_t revision, uint64_t hash) {
    db_run(store->db, "UPDATE head SET revision = ?, hash = ?",
           DB_VALUES(db_integer(revision), db_integer((int64_t)hash)));
}

// A commit whose sync failed lies whole in the log, where recovery from a crash would find it. Any
// later one takes its place there.
static void blot_out_commit(Db *db) {
    char *rewrite =
        text_format("PRAGMA user_version = %" PRId64, db_scalar(db, "PRAGMA user_version", NULL));
    db_script(db, rewrite);
    free(rewrite);
    db_rollback(db);
}

bool store_commit(Store *store, Error *error) {
    bool is_whole = db_ok(store->db, error);
    db_run(store->db, "COMMIT", NULL);
    if (db_ok(store->db, error)) {
        return true;
    }
    db_rollback(store->db);
    if (store->mode == DB_FROZEN && !store->read_only) {
        *error = store->hindrance;
    } else if (is_whole && !store->read_only) {
        blot_out_commit(store->db);
    }
    return false;
}

json_t *store_find_receipt(Store *store, const Digest *key) {
    BlobSource *shared = &store->shared_blobs;
    pthread_mutex_lock(&shared->turn);
    json_t *answer = receipts_find(shared->db, key);
    db_rollback(shared->db);
    pthread_mutex_unlock(&shared->turn);
    return answer;
}

static bool write_base(Db *db, const Terrain *base, Progress *progress, Error *error) {
    // Nobody sees a draft until it is whole and synced, so it needs no journal.
    db_script(db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    schema_create(db);
    write_header(db, base);
    Terrain *blank = terrain_new(terrain_grid(base));
    bool saved = cuts_add(db, 0, blank, base, &(Bitset){0}, progress, error);
    terrain_free(blank);
    if (!saved) {
        return false;
    }
    db_script(db, "COMMIT; PRAGMA journal_mode = WAL");
    return db_ok(db, error);
}

bool store_create(const char *path, const Terrain *base, Progress *progress, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail(error, ERROR_STORAGE, "the world file cannot be made: %s", strerror(errno));
    }
    Db *db = db_open(path, DB_READ_WRITE, error);
    bool written = db && write_base(db, base, progress, error);
    db_close(db);
    if (written && fsync(file) != 0) {
        written = fail(error, ERROR_STORAGE, "the world file cannot be saved: %s", strerror(errno));
    }
    close(file);
    return written;
}

bool store_peek(const char *path, StoreHeader *header, Invites *invites, Error *error) {
    *invites = (Invites){0};
    world_file_pause_installs();
    // Not frozen: its owner may be writing. Nor read-only, which would leave side files behind.
    Db *db = opening_connect_or_freeze(path, &(DbMode){DB_READ_WRITE}, &(int){0}, error);
    bool read = db && read_header(db, header, error);
    if (read) {
        *invites = invites_load(db);
        read = db_ok(db, error);
    }
    if (read) {
        db_close(db);
    } else {
        opening_abandon(db, path);
    }
    world_file_resume_installs();
    return read;
}
