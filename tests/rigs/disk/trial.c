#include "tests/rigs/disk/trial.h"

#include "common/base/memory.h"
#include "common/base/numeric.h"
#include "common/base/text.h"
#include "server/room/edit_task.h"
#include "server/store/receipts.h"
#include "tests/rigs/disk/brittle.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/wire.h"
#include "tests/unit/support/workshop.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    RELIEF = 20,
    MOST_EDITS_IN_ROUND = 4,
};

typedef struct {
    Digest key;
    json_t *answer; // NULL if it was refused
} Outcome;

typedef struct {
    const TrialPlan *plan;
    uv_loop_t loop;
    Room *room;
    bool is_open;
    int sent, unanswered, entries;
    uint64_t edit_seed;

    // The disk's lock guards the rest.
    TrialFigures *figures;
    uint64_t disk_seed;
    char *remains_path;
    int64_t seen_revision;
    uint64_t seen_hash;
    Outcome *outcomes;
    int outcome_count;
    DiskCall doomed_call;
    int calls_to_failure; // of that kind; 0 if none is to fail
} Trial;

// A refused edit whose sync failed may outlive a power cut, whole; it must not outlive a kill.
static bool check_outcomes(const Trial *trial, Db *db, Fate fate, Error *error) {
    for (int i = 0; i < trial->outcome_count; i++) {
        const Outcome *outcome = &trial->outcomes[i];
        json_t *stored = receipts_find(db, &outcome->key);
        bool is_right = outcome->answer ? json_equal(stored, outcome->answer)
                                        : !stored || fate != UNSYNCED_KEPT;
        json_decref(stored);
        if (!is_right) {
            error_set(error, ERROR_DAMAGED, "edit %d was %s", i,
                      outcome->answer ? "acknowledged, and is lost" : "refused, and is there");
            return false;
        }
    }
    return true;
}

static bool check_world(const Trial *trial, World *world, Fate fate, Error *error) {
    int64_t revision = world->now.revision;
    if (revision < trial->seen_revision || (revision == trial->seen_revision &&
                                            terrain_hash(world->now.terrain) != trial->seen_hash)) {
        error_set(error, ERROR_DAMAGED, "revision %" PRId64 " was seen, and is lost",
                  trial->seen_revision);
        return false;
    }
    Db *db = world->store->db;
    if (!db_scalar(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check", NULL)) {
        error_set(error, ERROR_DAMAGED, "SQLite's own check fails");
        return false;
    }
    return check_outcomes(trial, db, fate, error) &&
           history_verify(&world->log.history, world->grid, revision, &(Verified){0}, NULL, error);
}

static void remove_remains(const Trial *trial) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        char *path = text_format("%s%s", trial->remains_path, suffixes[i]);
        unlink(path);
        free(path);
    }
}

static void try_outage(Trial *trial, Fate fate) {
    TrialFigures *figures = trial->figures;
    brittle_save_remains(trial->remains_path, fate, &trial->disk_seed);
    Error error;
    World *world = world_open(trial->remains_path, false, &error);
    figures->outages++;
    if (!(world && check_world(trial, world, fate, &error)) && figures->losses++ == 0) {
        figures->first_loss = error;
    }
    if (world) {
        world_abandon(world);
    }
    remove_remains(trial);
}

static int watch_disk(void *context, DiskCall call, bool is_on_log) {
    static const int failures[] = {[DISK_READ] = SQLITE_IOERR_READ,
                                   [DISK_WRITE] = SQLITE_FULL,
                                   [DISK_SYNC] = SQLITE_IOERR_FSYNC};
    Trial *trial = context;
    if (call != DISK_READ && random_fraction(&trial->disk_seed) < trial->plan->outage_chance) {
        bool tears = random_below(&trial->disk_seed, 4) > 0;
        try_outage(trial, tears ? UNSYNCED_TORN : UNSYNCED_DROPPED);
        trial->figures->checkpoint_outages += !is_on_log;
    }
    if (call == trial->doomed_call && trial->calls_to_failure > 0 &&
        --trial->calls_to_failure == 0) {
        trial->figures->failed_calls[call]++;
        return failures[call];
    }
    return SQLITE_OK;
}

static void note_snapshot(Trial *trial) {
    const Snapshot *snapshot = room_snapshot(trial->room);
    trial->seen_revision = snapshot->revision;
    trial->seen_hash = terrain_hash(snapshot->terrain);
}

static void on_answer(RoomTask *task) {
    EditTask *edit = (EditTask *)task;
    Trial *trial = edit->sender;
    brittle_lock();
    note_snapshot(trial);
    trial->outcomes = memory_grow(trial->outcomes, trial->outcome_count, sizeof(Outcome));
    trial->outcomes[trial->outcome_count++] =
        (Outcome){.key = task->resend_key, .answer = json_incref(task->answer)};
    trial->figures->saved += task->answer != NULL;
    trial->figures->refused += !task->answer && task->error.code == ERROR_STORAGE;
    brittle_unlock();
    trial->entries = int_max(trial->entries, (int)json_integer_at(task->answer, "id"));
    trial->unanswered--;
    edit_task_free(edit);
}

static EditTask *random_edit(Trial *trial) {
    uint64_t *seed = &trial->edit_seed;
    Author author = author_numbered(random_below(seed, 3));
    int kind = random_below(seed, 10);
    if (kind < 2) {
        EditTask *flip = edit_task_new(random_below(seed, 3) ? EDIT_UNDO : EDIT_REDO, &author);
        flip->flipping.selection = selection_of_one(1 + random_below(seed, trial->entries + 1));
        return flip;
    }
    const Grid *grid = terrain_grid(room_snapshot(trial->room)->terrain);
    Op op =
        kind < 4 ? random_scenery_op(grid, trial->entries, seed) : random_op(grid, RELIEF, seed);
    EditTask *step = edit_task_new(EDIT_STEP, &author);
    step->ops = memory_copy(&op, sizeof op);
    step->op_count = 1;
    step->stroke = digest_under(&author.identity, "%s", op.type->name);
    return step;
}

static void await_answers(Trial *trial) {
    while (trial->unanswered > 0) {
        uv_run(&trial->loop, UV_RUN_ONCE);
    }
}

static void doom_a_call(Trial *trial) {
    static const int calls_in_round[] = {[DISK_READ] = 3, [DISK_WRITE] = 24, [DISK_SYNC] = 2};
    brittle_lock();
    if (random_fraction(&trial->disk_seed) < trial->plan->failure_chance) {
        trial->doomed_call = (DiskCall)random_below(&trial->disk_seed, COUNT_OF(calls_in_round));
        trial->calls_to_failure =
            1 + random_below(&trial->disk_seed, calls_in_round[trial->doomed_call]);
    }
    brittle_unlock();
}

static void play_round(Trial *trial) {
    doom_a_call(trial);
    for (int left = random_below(&trial->edit_seed, MOST_EDITS_IN_ROUND); left >= 0; left--) {
        EditTask *edit = random_edit(trial);
        edit->sender = trial;
        edit->task.done = on_answer;
        edit->task.resend_key = digest_under(&edit->task.author.identity, "%d", trial->sent++);
        trial->unanswered++;
        room_submit(trial->room, &edit->task);
    }
    await_answers(trial);
    brittle_lock();
    trial->calls_to_failure = 0;
    try_outage(trial, UNSYNCED_DROPPED);
    if (trial->plan->failure_chance > 0) {
        try_outage(trial, UNSYNCED_KEPT);
    }
    brittle_unlock();
}

// So that a short trial is full of cuts, checkpoints, reads and replays in the background.
static json_t *hasten(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    const Trial *trial = ((EditTask *)task)->sender;
    world->cut_after = (Tally){.steps = 6, .tiles = INT64_MAX, .cost = INT64_MAX};
    world->flip_budget = 0;
    db_script(world->store->db, "PRAGMA wal_autocheckpoint = 60; PRAGMA cache_size = 12");
    if (trial->plan->synchronous) {
        char *sql = text_format("COMMIT; PRAGMA synchronous = %s; BEGIN", trial->plan->synchronous);
        db_script(world->store->db, sql);
        free(sql);
    }
    return json_object();
}

static void on_hastened(RoomTask *task) {
    EditTask *setup = (EditTask *)task;
    ((Trial *)setup->sender)->unanswered--;
    edit_task_free(setup);
}

static void on_opened(void *context, const Error *failure) {
    Trial *trial = context;
    trial->is_open = !failure;
}

static void on_closed(void *context) {
    ((Trial *)context)->room = NULL;
}

static void play_session(Trial *trial, const char *path) {
    RoomEvents events = {.context = trial, .opened = on_opened, .closed = on_closed};
    trial->is_open = false;
    trial->room = room_open(&trial->loop, path, false, events);
    while (!trial->is_open && uv_run(&trial->loop, UV_RUN_ONCE)) {
    }
    if (!trial->is_open) {
        abort();
    }
    EditTask *setup = edit_task_new(EDIT_STEP, &(Author){0});
    setup->sender = trial;
    setup->task.run = hasten;
    setup->task.done = on_hastened;
    trial->unanswered++;
    room_submit(trial->room, &setup->task);
    await_answers(trial);
    for (int round = 0; round < trial->plan->rounds / 2; round++) {
        play_round(trial);
    }
    room_close(trial->room);
    uv_run(&trial->loop, UV_RUN_DEFAULT);
}

void trial_run(const TrialPlan *plan, TrialFigures *figures) {
    Workshop shop = workshop_open(100, 70, RELIEF, 1000, plan->seed);
    workshop_close_world(&shop);
    Trial trial = {.plan = plan,
                   .figures = figures,
                   .edit_seed = plan->seed,
                   .disk_seed = ~plan->seed,
                   .remains_path = text_format("%s/remains.knoll", shop.folder),
                   .seen_hash = terrain_hash(shop.base)};
    uv_loop_init(&trial.loop);
    brittle_start(shop.path, watch_disk, &trial);
    play_session(&trial, shop.path);
    play_session(&trial, shop.path);
    brittle_stop();
    uv_loop_close(&trial.loop);
    for (int i = 0; i < trial.outcome_count; i++) {
        json_decref(trial.outcomes[i].answer);
    }
    free(trial.outcomes);
    free(trial.remains_path);
    workshop_close(&shop);
}
