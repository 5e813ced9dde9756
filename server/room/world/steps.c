#include "server/room/world/steps.h"

#include "common/base/memory.h"
#include "common/scenery/stock.h"
#include "server/room/world/floors.h"
#include "server/room/world/referee.h"

#include <time.h>

enum {
    MAX_ENTRY_STEPS = 10000,
    MICROSECONDS_PER_OBJECT = 3, // to read it back from the log
};

// An op that has been applied, and is yet to be logged.
typedef struct {
    Op *op;
    int64_t first_id; // of the scenery that it makes
    int id_count;
    Step step;
    Ruling ruling;
} Applied;

int64_t microseconds_worked(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// The limit on objects is the room's and not the kernel's, so that no replay can be refused by it.
static bool check_room_for_scenery(const Applied *applied, const Terrain *before,
                                   const Terrain *after, Error *error) {
    if (applied->first_id % SCENERY_IDS_PER_ENTRY + applied->id_count >= SCENERY_IDS_PER_ENTRY) {
        return fail(error, ERROR_TOO_LARGE, "one entry of the history holds under %d objects",
                    SCENERY_IDS_PER_ENTRY);
    }
    int64_t count = scenery_count(after);
    return count <= SCENERY_MAX_OBJECTS || count <= scenery_count(before) ||
           fail(error, ERROR_TOO_LARGE, "a world holds at most %d objects; erase some first",
                SCENERY_MAX_OBJECTS);
}

// An op on scenery names no place, so its area, for the history and for locks, is found afterwards.
static bool apply_to_scenery(Applied *applied, Terrain **terrain, Progress *progress,
                             Error *error) {
    Terrain *after = terrain_copy(*terrain);
    Rect *area = &applied->step.footprint.writes.samples;
    if (!op_apply(applied->op, &after, progress, error) ||
        !check_room_for_scenery(applied, *terrain, after, error) ||
        !scenery_changed_area(*terrain, after, area, error)) {
        terrain_free(after);
        return false;
    }
    terrain_free(*terrain);
    *terrain = after;
    return true;
}

// After a failure the terrain is as it was.
static bool apply(World *world, Applied *applied, Terrain **terrain, Progress *progress,
                  Error *error) {
    Op *op = applied->op;
    int64_t start = microseconds_worked();
    applied->id_count = op->type->number ? op->type->number(op->args, applied->first_id) : 0;
    if (!op_fetch(op, &world->log.library.library, error)) {
        return false;
    }
    applied->step.footprint = op_footprint(op, world->grid);
    bool done = region_is_of_scenery(&applied->step.footprint.writes)
                    ? apply_to_scenery(applied, terrain, progress, error)
                    : op_apply(op, terrain, progress, error);
    applied->step.cost =
        microseconds_worked() - start + (int64_t)MICROSECONDS_PER_OBJECT * applied->id_count;
    return done;
}

// Returns its entry.
static int64_t log_applied(World *world, const Author *author, const Digest *stroke,
                           Applied *applied) {
    Db *db = world->store->db;
    applied->step.revision = ++world->now.revision;
    int64_t entry = log_add_step(db, author, stroke, applied->op, &applied->step);
    if (applied->id_count > 0) {
        log_count_object_ids(db, entry, applied->id_count);
    }
    changes_add_entry(&world->changes, entry);
    world_note_wipe(world, applied->op);
    world_count_step(world, &applied->step);
    return entry;
}

static json_t *answer_for(const World *world, int64_t entry) {
    return json_pack("{s:I, s:I}", "id", (json_int_t)entry, "revision",
                     (json_int_t)world->now.revision);
}

json_t *world_step_unruled(World *world, const Author *author, const Digest *stroke, Op *op,
                           Progress *progress, Error *error) {
    Applied applied = {
        .op = op, .first_id = op->type->number ? log_next_object_id(world->store->db, stroke) : 0};
    if (!apply(world, &applied, &world->now.terrain, progress, error)) {
        return NULL;
    }
    int64_t entry = log_applied(world, author, stroke, &applied);
    if (!world_cut_if_due(world, error)) {
        return NULL;
    }
    json_t *answer = answer_for(world, entry);
    if (applied.id_count > 0) {
        json_object_set_new(answer, "first", json_integer(applied.first_id));
    }
    return answer;
}

json_t *world_step(World *world, const Author *author, const Digest *stroke, Op *op,
                   Progress *progress, Error *error) {
    Ruling ruling;
    if (!referee_admit(world, op, &ruling, error)) {
        return NULL;
    }
    json_t *answer = world_step_unruled(world, author, stroke, op, progress, error);
    if (answer && !referee_record(world, &ruling, NULL, op, error)) {
        json_decref(answer);
        return NULL;
    }
    return answer;
}

// On a copy, so that a refusal leaves nothing to take back.
static bool apply_all(World *world, Applied *all, int count, Progress *progress, Error *error) {
    Terrain *trial = terrain_copy(world->now.terrain);
    int64_t next_id = log_next_object_id(world->store->db, &(Digest){0});
    for (int i = 0; i < count; i++) {
        progress_narrow(progress, (double)i / count, (i + 1.0) / count);
        all[i].first_id = next_id;
        if (!referee_admit(world, all[i].op, &all[i].ruling, error) ||
            !apply(world, &all[i], &trial, progress, error)) {
            error_prefix(error, "operation %d: ", i + 1);
            terrain_free(trial);
            return false;
        }
        next_id += all[i].id_count;
    }
    terrain_free(world->now.terrain);
    world->now.terrain = trial;
    return true;
}

static json_t *log_all(World *world, const Author *author, const char *label, Applied *all,
                       int count, Error *error) {
    // No other stroke has this key, and it is closed before any other step.
    Digest stroke = digest_of_bytes("entry", sizeof "entry");
    json_t *firsts = json_array();
    int64_t entry = 0;
    for (int i = 0; i < count; i++) {
        entry = log_applied(world, author, &stroke, &all[i]);
        json_array_append_new(firsts,
                              all[i].id_count > 0 ? json_integer(all[i].first_id) : json_null());
    }
    log_close_entry(world->store->db, entry);
    if (label) {
        log_label_entry(world->store->db, entry, label);
    }
    json_t *answer = answer_for(world, entry);
    json_object_set_new(answer, "first", firsts);
    if (!world_cut_if_due(world, error) ||
        !referee_record(world, &all[0].ruling, label, label ? NULL : all[0].op, error)) {
        json_decref(answer);
        return NULL;
    }
    return answer;
}

json_t *world_entry(World *world, const Author *author, const char *label, Op *ops, int count,
                    Progress *progress, Error *error) {
    if (count < 1 || count > MAX_ENTRY_STEPS) {
        error_set(error, ERROR_INVALID, "an entry has 1 to %d operations, not %d", MAX_ENTRY_STEPS,
                  count);
        return NULL;
    }
    Applied *all = memory_new(count, sizeof *all);
    for (int i = 0; i < count; i++) {
        all[i].op = &ops[i];
    }
    json_t *answer = apply_all(world, all, count, progress, error)
                         ? log_all(world, author, label, all, count, error)
                         : NULL;
    free(all);
    return answer;
}
