#include "server/room/world/target.h"

#include "server/store/checkpoints.h"
#include "server/store/study.h"

int64_t world_keep(World *world, const Terrain *terrain, const char *name, const Author *author,
                   Progress *progress, Error *error) {
    NewCheckpoint checkpoint = {
        .name = name, .author = author->name, .revision = world->now.revision, .terrain = terrain};
    world->changes.marks = true;
    return checkpoint_add(world->store->db, checkpoint, progress, error);
}

static bool load_target(World *world, int64_t checkpoint, Error *error) {
    Store *store = world->store;
    Terrain *target =
        checkpoint_load(store->db, world->grid, &store->own_blobs.source, checkpoint, error);
    if (target) {
        gap_free(world->gap);
        world->gap = gap_new(target);
    }
    return target != NULL;
}

bool world_may_set_target(World *world, Error *error) {
    json_t *plan = study_load(world->store->db).plan;
    bool has_study = plan != NULL;
    json_decref(plan);
    return !has_study ||
           fail(error, ERROR_LOCKED, "this world holds a study, whose plan and target are fixed");
}

bool world_set_target(World *world, int64_t checkpoint, Error *error) {
    if (!world_may_set_target(world, error) ||
        (checkpoint && !load_target(world, checkpoint, error))) {
        return false;
    }
    target_save(world->store->db, checkpoint);
    world->changes.study = true;
    return true;
}

bool world_score(World *world, Score *score, Error *error) {
    int64_t checkpoint = target_load(world->store->db);
    if (!checkpoint) {
        return fail(error, ERROR_NOT_FOUND, "the world has no target");
    }
    GapSize size;
    if ((!world->gap && !load_target(world, checkpoint, error)) ||
        !gap_measure(world->gap, world->now.terrain, &size, error)) {
        return false;
    }
    double sum = grid_metres(world->grid, (double)size.steps);
    *score = (Score){.sum = sum, .mean = sum / (double)size.samples};
    return true;
}

json_t *world_describe_target(World *world, Error *error) {
    Score score;
    if (!world_score(world, &score, error)) {
        return NULL;
    }
    return json_pack("{s:I, s:o, s:o}", "checkpoint", (json_int_t)target_load(world->store->db),
                     "score", json_from_double(score.sum), "mean_error",
                     json_from_double(score.mean));
}
