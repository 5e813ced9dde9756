#include "server/room/world/compaction.h"

static bool forgets_all(Db *db, const FoldRule *rule) {
    json_t *forecast = folding_foresee(db, rule);
    bool keeps_none = json_integer_at(forecast, "kept") == 0;
    json_decref(forecast);
    return keeps_none;
}

static json_t *fold(World *world, const FoldRule *rule, const Progress *progress, Error *error) {
    Db *db = world->store->db;
    world_begin(world);
    // The base can move only to a cut, and not past an entry that is kept.
    if (world->now.tail.steps > 0 && forgets_all(db, rule)) {
        world_cut(world, error);
    }
    json_t *result = folding_apply(db, world->grid, rule);
    if (!progress_check(progress, error)) {
        db_spoil(db, error);
    }
    if (!world_commit(world, error)) {
        json_decref(result);
        return NULL;
    }
    return result;
}

// It is a transaction of its own, and needs room for what is left. If it fails, the freed pages
// are still used again. Returns notes.
static json_t *shrink(Db *db) {
    db_script(db, "VACUUM");
    db_empty_log(db);
    Error error;
    if (db_ok(db, &error)) {
        return json_array();
    }
    db_rollback(db);
    error_prefix(&error, "The history is folded, but the file has not shrunk; compact it again: ");
    return json_pack("[s]", error.message);
}

json_t *world_compact(World *world, const FoldRule *rule, const Progress *progress, Error *error) {
    Db *db = world->store->db;
    int64_t bytes_before = db_size(db);
    json_t *result = fold(world, rule, progress, error);
    if (result) {
        json_object_set_new(result, "notes", shrink(db));
        json_object_set_new(result, "bytes_before", json_integer(bytes_before));
        json_object_set_new(result, "bytes_after", json_integer(db_size(db)));
        json_object_set_new(result, "revision", json_integer(world->now.revision));
        json_object_set_new(result, "hash", json_from_hash(terrain_hash(world->now.terrain)));
    }
    return result;
}
