#include "server/room/world/world.h"

#include "common/base/memory.h"
#include "server/store/cuts.h"

// Opening a world, and an undo, replay from the cut before, so these bound that wait. Each cut
// costs the disk every tile changed since the last.
static const Tally usual_cut_after = {.steps = 128, .tiles = 4096, .cost = 100000};

enum {
    USUAL_FLIP_BUDGET = 30000,
    // Microseconds of replay that a closed world may leave to everyone who opens it.
    RESTING_COST = 15000,
};

static void state_free(WorldState *state) {
    terrain_free(state->terrain);
    terrain_free(state->at_last_cut);
}

static void state_assign(WorldState *state, const WorldState *source) {
    state_free(state);
    *state = *source;
    state->terrain = terrain_copy(source->terrain);
    state->at_last_cut = terrain_copy(source->at_last_cut);
}

static Span tail_of(const World *world) {
    return (Span){.start = world->now.last_cut, .end = CUT_HEAD};
}

static void tally_step(Tally *tally, const Step *step) {
    tally->steps++;
    const Region *writes = &step->footprint.writes;
    tally->tiles += writes->layers ? rect_area(tiles_covering(writes->samples)) : 0;
    tally->cost += step->cost;
}

// Tallies the steps since the last cut afresh, and gathers the keys that they read.
static bool survey_tail(World *world, Bitset *reads, Error *error) {
    Step *steps;
    int count;
    if (!log_steps(world->store->db, world->grid, tail_of(world), &steps, &count, error)) {
        return false;
    }
    world->now.tail = (Tally){0};
    for (int i = 0; i < count; i++) {
        tally_step(&world->now.tail, &steps[i]);
        if (reads) {
            region_add_to(&steps[i].footprint.reads, world->grid, reads);
        }
    }
    free(steps);
    return true;
}

static bool recover(World *world, Error *error) {
    Store *store = world->store;
    WorldState *now = &world->now;
    now->revision = store->header.revision;
    now->last_cut = cuts_before(store->db, CUT_HEAD);
    now->at_last_cut =
        tiles_load_cut(store->db, world->grid, &store->shared_blobs.source, now->last_cut);
    now->terrain = terrain_copy(now->at_last_cut);
    if (!survey_tail(world, NULL, error) ||
        !rebuild_span(&world->log.history, tail_of(world), &now->terrain, &(int64_t){0}, error)) {
        return false;
    }
    if (terrain_hash(now->terrain) != store->header.hash) {
        return fail(error, ERROR_DAMAGED,
                    "the world file is damaged: its tiles and its log do not give its hash");
    }
    state_assign(&world->committed, now);
    return true;
}

World *world_open(const char *path, bool read_only, Error *error) {
    Store *store = store_open(path, read_only, error);
    if (!store) {
        return NULL;
    }
    World *world = memory_new(1, sizeof *world);
    world->store = store;
    world->grid = &store->header.grid;
    world->log = stored_history_make(&store->own_blobs, world->grid, &world->now.terrain);
    world->cut_after = usual_cut_after;
    world->flip_budget = USUAL_FLIP_BUDGET;
    TAILQ_INIT(&world->flips);
    if (!recover(world, error)) {
        world_abandon(world);
        return NULL;
    }
    return world;
}

static void free_world(World *world, void (*close_store)(Store *store)) {
    state_free(&world->now);
    state_free(&world->committed);
    gap_free(world->gap);
    stored_history_free(&world->log);
    close_store(world->store);
    free(world);
}

void world_close(World *world) {
    free_world(world, store_close);
}

void world_abandon(World *world) {
    free_world(world, store_abandon);
}

void world_begin(World *world) {
    world->changes = (Changes){0};
    store_begin(world->store);
}

bool world_cut(World *world, Error *error) {
    WorldState *now = &world->now;
    Bitset reads = bitset_make(key_limit(world->grid));
    bool saved = survey_tail(world, &reads, error) &&
                 cuts_add(world->store->db, now->revision, now->at_last_cut, now->terrain, &reads,
                          NULL, error);
    bitset_free(&reads);
    if (!saved) {
        db_spoil(world->store->db, error);
        return false;
    }
    terrain_free(now->at_last_cut);
    now->at_last_cut = terrain_copy(now->terrain);
    now->last_cut = now->revision;
    now->tail = (Tally){0};
    return true;
}

void world_count_step(World *world, const Step *step) {
    tally_step(&world->now.tail, step);
    world->changes.steps++;
}

bool world_cut_if_due(World *world, Error *error) {
    const Tally *tail = &world->now.tail;
    const Tally *most = &world->cut_after;
    bool is_due =
        tail->steps >= most->steps || tail->tiles >= most->tiles || tail->cost >= most->cost;
    return !is_due || world_cut(world, error);
}

bool world_commit(World *world, Error *error) {
    bool has_moved = world->now.revision != world->committed.revision;
    if (has_moved) {
        store_set_head(world->store, world->now.revision, terrain_hash(world->now.terrain));
    }
    if (!store_commit(world->store, error)) {
        state_assign(&world->now, &world->committed);
        // It may be to a target that was never stored.
        gap_free(world->gap);
        world->gap = NULL;
        return false;
    }
    if (has_moved) {
        state_assign(&world->committed, &world->now);
    }
    return true;
}

void world_prepare_to_close(World *world) {
    if (world->now.tail.cost >= RESTING_COST) {
        Error error;
        world_begin(world);
        world_cut(world, &error);
        world_commit(world, &error);
    }
}
