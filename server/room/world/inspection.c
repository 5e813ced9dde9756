#include "server/room/world/inspection.h"

#include "server/room/world/world.h"

#include <string.h>

static bool check_database(Db *db, Error *error) {
    sqlite3_stmt *row = db_select(db, "PRAGMA integrity_check(1)", NULL);
    if (db_next(db, row)) {
        if (strcmp(db_column_text(row, 0), "ok") != 0) {
            db_damaged(db, db_column_text(row, 0));
        }
        db_finish(row);
    }
    return db_ok(db, error);
}

static json_t *describe(const World *world) {
    Db *db = world->store->db;
    return json_pack("{s:I, s:o, s:I, s:I, s:I}", "revision", (json_int_t)world->now.revision,
                     "hash", json_from_hash(terrain_hash(world->now.terrain)), "entries",
                     (json_int_t)db_scalar(db, "SELECT count(*) FROM entries", NULL), "invites",
                     (json_int_t)db_scalar(db, "SELECT count(*) FROM invites", NULL), "bytes",
                     (json_int_t)db_size(db));
}

json_t *world_inspect(const char *path, Progress *progress, Error *error) {
    World *world = world_open(path, true, error);
    if (!world) {
        return NULL;
    }
    Store *store = world->store;
    bool is_sound =
        check_database(store->db, error) &&
        tiles_check_all(store->db, world->grid, &store->shared_blobs.source, progress, error);
    json_t *about = is_sound ? describe(world) : NULL;
    world_close(world);
    return about;
}
