#include "server/room/world/flipping.h"

#include "common/base/memory.h"
#include "server/store/cuts.h"
#include "server/store/entries.h"

#include <inttypes.h>
#include <string.h>

// If others keep it from catching up for this many rounds, it holds the world and finishes.
enum {
    MAX_ROUNDS = 8
};

static bool choose_own(Flipping *flipping, Db *db, Error *error) {
    int64_t id = flipping->active ? entries_own_redo(db, &flipping->author)
                                  : entries_own_undo(db, &flipping->author, flipping->asked_at);
    free(flipping->selection.ids);
    flipping->selection = selection_of_one(id);
    return id != 0 ||
           fail(error, ERROR_NOT_FOUND, "you have nothing to %s (locked edits are passed over)",
                flipping->active ? "redo" : "undo");
}

// The selected entries that can be flipped and are not so already. The locked go in `locked`.
static Flip find_flip(const Flipping *flipping, Db *db, json_t *locked) {
    const Selection *selection = &flipping->selection;
    Flip flip = {.entries = memory_new(selection->count, sizeof(int64_t)),
                 .active = flipping->active};
    for (int i = 0; i < selection->count; i++) {
        EntryState state;
        if (!entries_state(db, selection->ids[i], &state) || state.active == flipping->active) {
            continue;
        }
        if (state.locked || state.region_locked) {
            json_array_append_new(locked, json_integer(selection->ids[i]));
            continue;
        }
        // Entries are numbered in the order of their first steps.
        if (flip.count == 0) {
            flip.first_cut = cuts_before(db, state.first_step);
        }
        flip.last_step = state.last_step > flip.last_step ? state.last_step : flip.last_step;
        flip.entries[flip.count++] = selection->ids[i];
    }
    return flip;
}

static bool is_same_flip(const Flip *a, const Flip *b) {
    return a->count == b->count && a->last_step == b->last_step &&
           memcmp(a->entries, b->entries, a->count * sizeof *a->entries) == 0;
}

// Takes over the flip. It keeps as much of the replay so far as is still true.
static bool resume(Flipping *flipping, const World *world, Flip flip, Error *error) {
    Replay *replay = &flipping->replay;
    Error failure = flipping->failure;
    int64_t stale_from = flipping->stale_from;
    flipping->failure.code = ERROR_NONE;
    flipping->stale_from = CUT_HEAD;
    if (!replay->terrain || !is_same_flip(&replay->flip, &flip)) {
        replay_free(replay);
        *replay = replay_make(flip, world->now.terrain);
        return true;
    }
    free(flip.entries);
    // Another flip may have removed a tile from under it, and then the failure means nothing.
    if (failure.code != ERROR_NONE && stale_from == CUT_HEAD) {
        *error = failure;
        return false;
    }
    replay_rewind(replay, stale_from);
    return true;
}

static bool rewrite_cuts(Store *store, const Replay *replay, Error *error) {
    for (int i = 0; i < replay->cut_change_count; i++) {
        const CutChange *change = &replay->cut_changes[i];
        tiles_remove(store->db, change->cut, change->key, store->newest_blob_at_open);
        if (change->is_new_here &&
            !tiles_put(store->db, change->cut, change->key, change->tile, error)) {
            db_spoil(store->db, error);
            return false;
        }
    }
    return true;
}

static bool lists(const json_t *ids, int64_t id) {
    for (size_t i = json_array_size(ids); i > 0; i--) {
        if (json_integer_value(json_array_get(ids, i - 1)) == id) {
            return true;
        }
    }
    return false;
}

// Returns the entries that have a step newly skipped.
static json_t *rewrite_skips(World *world, const Replay *replay) {
    json_t *entries = json_array();
    for (int i = 0; i < replay->skip_change_count; i++) {
        const SkipChange *change = &replay->skip_changes[i];
        log_set_skipped(world->store->db, change->revision, change->skipped);
        if (change->entry == NO_ENTRY) {
            continue;
        }
        changes_add_entry(&world->changes, change->entry);
        if (change->skipped && !lists(entries, change->entry)) {
            json_array_append_new(entries, json_integer(change->entry));
        }
    }
    return entries;
}

// Returns the entries flipped.
static json_t *log_flips(World *world, const Author *author, const Flip *flip) {
    json_t *entries = json_array();
    for (int i = 0; i < flip->count; i++) {
        // Undone newest first and redone oldest first, so that Ctrl+Shift+Z goes forward in time.
        int64_t id = flip->entries[flip->active ? i : flip->count - 1 - i];
        log_add_flip(world->store->db, ++world->now.revision, author, id, flip->active);
        changes_add_entry(&world->changes, id);
        json_array_append_new(entries, json_integer(flip->entries[i]));
    }
    Flipping *slow = world->slow_flip;
    if (slow && flip->first_cut < slow->stale_from) {
        slow->stale_from = flip->first_cut;
    }
    return entries;
}

static json_t *land(Flipping *flipping, World *world, json_t *locked, Error *error) {
    Replay *replay = &flipping->replay;
    WorldState *now = &world->now;
    WorldState old = *now;
    if (!replay_finish(replay, &world->log.history, &now->at_last_cut, &now->terrain, error)) {
        return NULL;
    }
    terrain_free(old.at_last_cut);
    terrain_free(old.terrain);
    if (!rewrite_cuts(world->store, replay, error)) {
        return NULL;
    }
    json_t *changed = log_flips(world, &flipping->author, &replay->flip);
    return selection_answer(&flipping->selection, world, changed, json_incref(locked),
                            rewrite_skips(world, replay));
}

static FlipOutcome part(Flipping *flipping, World *world) {
    if (world->slow_flip && world->slow_flip != flipping) {
        // It is not told of other flips while it waits, so it will start afresh.
        replay_free(&flipping->replay);
        return FLIP_WAIT;
    }
    for (int i = 0; i < flipping->replay.flip.count; i++) {
        log_close_entry(world->store->db, flipping->replay.flip.entries[i]);
    }
    world->slow_flip = flipping;
    flipping->path = world->store->path;
    flipping->grid = world->grid;
    flipping->revision_when_parted = world->now.revision;
    flipping->rounds++;
    return FLIP_BACKGROUND;
}

static bool refuse_locked(const Flipping *flipping, Db *db, Error *error) {
    int64_t id = flipping->selection.ids[0];
    EntryState state = {0};
    entries_state(db, id, &state);
    return fail(error, ERROR_LOCKED, "entry %" PRId64 " %s first", id,
                state.locked ? "is locked; unlock it"
                             : "reaches into a locked region; remove that lock");
}

static FlipOutcome attempt(Flipping *flipping, World *world, json_t *locked, json_t **answer,
                           Error *error) {
    Flip flip = find_flip(flipping, world->store->db, locked);
    if (flip.count == 0) {
        free(flip.entries);
        if (flipping->selection.is_single && json_array_size(locked) > 0) {
            refuse_locked(flipping, world->store->db, error);
        } else {
            *answer = selection_answer(&flipping->selection, world, json_array(),
                                       json_incref(locked), json_array());
        }
        return FLIP_DONE;
    }
    ReplayPace pace = {.budget = flipping->rounds < MAX_ROUNDS ? world->flip_budget : INT64_MAX,
                       .revision = world->now.revision,
                       .progress = flipping->progress};
    bool is_at_last_cut;
    if (!resume(flipping, world, flip, error) ||
        !replay_advance(&flipping->replay, &world->log.history, pace, &is_at_last_cut, error)) {
        return FLIP_DONE;
    }
    if (!is_at_last_cut) {
        return part(flipping, world);
    }
    *answer = land(flipping, world, locked, error);
    return FLIP_DONE;
}

// One person's flips happen in the order asked for. An earlier one that has not ended is the slow
// flip, or is waiting for that.
static bool follows_authors_other(const Flipping *flipping, const World *world) {
    const Flipping *earlier = TAILQ_FIRST(&world->flips);
    while (!digest_equal(&earlier->author.identity, &flipping->author.identity)) {
        earlier = TAILQ_NEXT(earlier, link);
    }
    return earlier != flipping;
}

FlipOutcome flipping_attempt(Flipping *flipping, World *world, json_t **answer, Error *error) {
    *answer = NULL;
    Selection *selection = &flipping->selection;
    if (!flipping->has_begun) {
        flipping->has_begun = true;
        TAILQ_INSERT_TAIL(&world->flips, flipping, link);
        flipping->is_own = selection->count == 0 && selection->group == 0;
        flipping->asked_at = world->now.revision;
    }
    if (follows_authors_other(flipping, world)) {
        return FLIP_WAIT;
    }
    bool must_choose = flipping->is_own && world->slow_flip != flipping;
    if (must_choose ? !choose_own(flipping, world->store->db, error)
                    : !selection_resolve(selection, world, error)) {
        return FLIP_DONE;
    }
    json_t *locked = json_array();
    FlipOutcome outcome = attempt(flipping, world, locked, answer, error);
    json_decref(locked);
    return outcome;
}

void flipping_advance(Flipping *flipping, Progress *progress) {
    BlobSource blobs;
    blob_source_init(&blobs, false);
    blobs.db = db_open(flipping->path, DB_READ_WRITE, &flipping->failure);
    if (blobs.db) {
        StoredHistory log = stored_history_make(&blobs, flipping->grid, NULL);
        ReplayPace pace = {
            .budget = INT64_MAX, .revision = flipping->revision_when_parted, .progress = progress};
        Error error;
        if (!replay_advance(&flipping->replay, &log.history, pace, &(bool){false}, &error)) {
            flipping->failure = error;
        }
        stored_history_free(&log);
    }
    db_close(blobs.db);
    blob_source_destroy(&blobs);
}

void flipping_end(Flipping *flipping, World *world) {
    replay_free(&flipping->replay);
    if (flipping->has_begun) {
        TAILQ_REMOVE(&world->flips, flipping, link);
    }
    if (world->slow_flip == flipping) {
        world->slow_flip = NULL;
    }
}
