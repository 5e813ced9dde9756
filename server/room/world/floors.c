#include "server/room/world/floors.h"

#include "common/ops/outline.h"
#include "common/ops/underfoot/refill.h"
#include "server/room/world/steps.h"

#include <stdio.h>

// NULL if it has never been placed.
static json_t *load(World *world, const char *id) {
    json_t *floors = floors_load(world->store->db, world->grid);
    json_t *found = json_incref(floors_find(floors, id));
    json_decref(floors);
    return found;
}

static Floor floor_named(World *world, const char *id) {
    json_t *json = load(world, id);
    Floor floor = floor_from_json(json, world->grid);
    json_decref(json);
    return floor;
}

json_t *world_set_floor(World *world, const char *id, const json_t *changes, Error *error) {
    Db *db = world->store->db;
    Floor floor = floor_named(world, id);
    if (!floor_change(&floor, changes, error) || !floors_put(db, id, &floor, error)) {
        return NULL;
    }
    world->changes.floors = true;
    json_t *stored = load(world, id);
    return db_ok(db, error) ? stored : NULL;
}

json_t *world_wipe_floor(World *world, const char *id, const Author *author, Progress *progress,
                         Error *error) {
    Db *db = world->store->db;
    Floor floor = floor_named(world, id);
    Refill wipe = floor_refill(&floor, 1);
    Op op = {.type = &op_wipe, .args = &wipe};
    json_t *answer = world_step(world, author, &(Digest){0}, &op, progress, error);
    // One that was never placed remembers too, if there is room for it.
    if (answer && floors_put(db, id, &floor, &(Error){0})) {
        world_note_wipe(world, &op);
    }
    return answer;
}

void world_note_wipe(World *world, const Op *op) {
    if (op->type != &op_wipe) {
        return;
    }
    json_t *floors = floors_load(world->store->db, world->grid);
    for (size_t i = 0; i < json_array_size(floors); i++) {
        const json_t *floor = json_array_get(floors, i);
        if (op_reaches(op, json_number_at(floor, "x"), json_number_at(floor, "y"))) {
            floors_set_wiped(world->store->db, json_text_at(floor, "id"), world->now.revision,
                             log_time());
            world->changes.floors = true;
        }
    }
    json_decref(floors);
}

static bool would_change(const Op *op, const Terrain *terrain, Progress *progress) {
    Terrain *trial = terrain_copy(terrain);
    bool changes =
        op_apply(op, &trial, progress, &(Error){0}) && terrain_hash(trial) != terrain_hash(terrain);
    terrain_free(trial);
    return changes;
}

bool world_refill_floor(World *world, const char *id, Progress *progress) {
    Floor floor = floor_named(world, id);
    Refill refill = floor_refill(&floor, FLOOR_REFILL_SHARE);
    Op op = {.type = &op_refill, .args = &refill};
    Digest timers = digest_of("floor timers");
    Author timer = {.identity = digest_under(&timers, "%s", id)};
    snprintf(timer.name, sizeof timer.name, "Timer of floor %s", id);
    const Digest *stroke = &timer.identity;
    if (floor.refill == 0 || !would_change(&op, world->now.terrain, progress)) {
        log_close_stroke(world->store->db, stroke);
        return false;
    }
    json_t *answer = world_step(world, &timer, stroke, &op, progress, &(Error){0});
    bool is_logged = answer != NULL;
    json_decref(answer);
    return is_logged;
}
