#include "server/room/world/study.h"

#include "proto/op_json.h"
#include "server/room/world/steps.h"
#include "server/room/world/study_clock.h"
#include "server/room/world/target.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    // So that a gesture, and flattening the ground, take no time to speak of.
    MAX_STUDY_SIDE = 1025,
    MAX_PARTICIPANTS = 900,
};

// Everything before is locked, so that nobody's undo reaches back past it.
static bool flatten(World *world, const Study *study, const Author *author, Error *error) {
    json_t *json = json_pack("{s:s, s:I}", "op", "restore", "checkpoint", (json_int_t)study->flat);
    Op op;
    bool is_read = op_from_json(json, OP_NEWEST, world->grid, &op, error);
    json_decref(json);
    if (!is_read) {
        return false;
    }
    json_t *answer = world_step_unruled(world, author, &(Digest){0}, &op, NULL, error);
    bool is_flat = answer != NULL;
    json_decref(answer);
    op_free(&op);
    if (is_flat) {
        log_close_all_strokes(world->store->db);
        log_lock_all(world->store->db);
        world->changes.many_entries = true;
    }
    return is_flat;
}

static bool check_target(const World *world, Error *error) {
    const Grid *grid = world->grid;
    if (int_max(grid->width, grid->height) > MAX_STUDY_SIDE) {
        return fail(error, ERROR_INVALID,
                    "the target is %d x %d samples, and a study takes at most %d a side; crop or "
                    "resample it",
                    grid->width, grid->height, MAX_STUDY_SIDE);
    }
    HeightStats stats = terrain_height_stats(world->now.terrain);
    return stats.max > stats.min ||
           fail(error, ERROR_INVALID, "the target is flat, so there would be nothing to do");
}

static bool begin_study(World *world, Study *study, const Terrain *flat, const Author *author,
                        Progress *progress, Error *error) {
    int64_t target = world_keep(world, world->now.terrain, "Target", author, progress, error);
    study->flat = target ? world_keep(world, flat, "Flat", author, progress, error) : 0;
    Score score;
    if (!study->flat || !world_set_target(world, target, error) ||
        !flatten(world, study, author, error) || !world_score(world, &score, error)) {
        db_spoil(world->store->db, error);
        return false;
    }
    study->flat_score = score.sum;
    study_save(world->store->db, study);
    return true;
}

bool study_set_up(World *world, json_t *plan, const Author *author, Progress *progress,
                  Error *error) {
    if (!world_may_set_target(world, error) || !check_target(world, error)) {
        return false;
    }
    Terrain *flat = terrain_levelled(world->now.terrain, error);
    bool is_set_up =
        flat && begin_study(world, &(Study){.plan = plan}, flat, author, progress, error);
    terrain_free(flat);
    return is_set_up;
}

bool sitting_open(Sitting *sitting, World *world, const Author *author, int64_t id, Error *error) {
    Db *db = world->store->db;
    *sitting = (Sitting){.world = world,
                         .author = author,
                         .study = study_load(db),
                         .participant = participants_find(db, id),
                         .now = study_clock_now(world)};
    if (!sitting->study.plan) {
        return fail(error, ERROR_NOT_FOUND, "the world has no study; `knoll study` makes one");
    }
    if (sitting->participant.id != id) {
        json_decref(sitting->study.plan);
        return fail(error, ERROR_NOT_FOUND, "the study has no participant %" PRId64, id);
    }
    return true;
}

static bool save(Sitting *sitting) {
    sitting->participant.ticked = sitting->now;
    participants_put(sitting->world->store->db, &sitting->participant);
    sitting->world->changes.study = true;
    return true;
}

static bool expect_phase(const Sitting *sitting, Phase expected, Error *error) {
    Phase phase = participant_phase(&sitting->participant, sitting->now);
    return phase == expected ||
           fail(error, ERROR_LOCKED, "participant %" PRId64 " is at '%s', and that needs '%s'",
                sitting->participant.id, phase_names[phase], phase_names[expected]);
}

// The first of those that have had fewest: each in turn, making up for withdrawals.
static int next_condition(Db *db, const json_t *plan) {
    int next = 0;
    for (int i = 1; i < (int)json_array_size(json_object_get(plan, "conditions")); i++) {
        if (participants_in_condition(db, i) < participants_in_condition(db, next)) {
            next = i;
        }
    }
    return next;
}

bool sitting_enrol(Sitting *sitting, Error *error) {
    Db *db = sitting->world->store->db;
    int64_t present = participants_present(db).id;
    if (present) {
        return fail(error, ERROR_BUSY, "participant %" PRId64 " has yet to finish or be withdrawn",
                    present);
    }
    if (participants_find(db, MAX_PARTICIPANTS).id) {
        return fail(error, ERROR_TOO_MANY, "a study has at most %d participants", MAX_PARTICIPANTS);
    }
    sitting->participant = (Participant){.condition = next_condition(db, sitting->study.plan),
                                         .enrolled = sitting->now};
    return flatten(sitting->world, &sitting->study, sitting->author, error) && save(sitting);
}

bool sitting_start(Sitting *sitting, Error *error) {
    if (!expect_phase(sitting, PHASE_TUTORIAL, error) ||
        !flatten(sitting->world, &sitting->study, sitting->author, error)) {
        return false;
    }
    int64_t limit = json_integer_at(sitting->study.plan, "time_limit");
    sitting->participant.started = sitting->now;
    sitting->participant.deadline = sitting->now + limit * 1000;
    return save(sitting);
}

bool sitting_stop(Sitting *sitting, Error *error) {
    if (!expect_phase(sitting, PHASE_TASK, error)) {
        return false;
    }
    sitting->participant.deadline = sitting->now;
    return save(sitting);
}

static bool end(Sitting *sitting, Error *error) {
    Participant *participant = &sitting->participant;
    World *world = sitting->world;
    participant->ended = sitting->now;
    if (participant->deadline > sitting->now) {
        participant->deadline = sitting->now;
    }
    if (!participant->started) {
        return true;
    }
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "Participant %" PRId64, participant->id);
    participant->checkpoint =
        world_keep(world, world->now.terrain, name, sitting->author, NULL, error);
    return participant->checkpoint != 0;
}

bool sitting_finish(Sitting *sitting, Error *error) {
    return expect_phase(sitting, PHASE_QUESTIONNAIRE, error) && end(sitting, error) &&
           save(sitting);
}

bool sitting_withdraw(Sitting *sitting, Error *error) {
    sitting->participant.withdrawn = true;
    return (sitting->participant.ended || end(sitting, error)) && save(sitting);
}
