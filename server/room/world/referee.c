#include "server/room/world/referee.h"

#include "common/base/memory.h"
#include "proto/op_json.h"
#include "server/room/world/target.h"

#include <inttypes.h>
#include <string.h>

static json_t *condition_of(const json_t *plan, const Participant *participant) {
    return json_array_get(json_object_get(plan, "conditions"), participant->condition);
}

static bool admit_op(const json_t *condition, Op *op, Error *error) {
    const char *name = op->type->name;
    if (strcmp(json_text_at(condition, "scheme"), "mesh") == 0) {
        return strcmp(name, "pull") == 0 ||
               fail(error, ERROR_LOCKED, "the study allows only 'pull' just now");
    }
    if (strcmp(name, "push") != 0 && strcmp(name, "carry") != 0) {
        return fail(error, ERROR_LOCKED, "the study allows only 'push' and 'carry' just now");
    }
    bool *settles = (bool *)((char *)op->args + params_find(op->type->params, "settle")->offset);
    *settles = json_is_true(json_object_get(condition, "settle"));
    return true;
}

bool referee_admit(World *world, Op *op, Ruling *ruling, Error *error) {
    Db *db = world->store->db;
    *ruling = (Ruling){.participant = participants_present(db), .time = log_time()};
    const Participant *participant = &ruling->participant;
    if (!participant->id) {
        return true;
    }
    if (participant_phase(participant, ruling->time) == PHASE_QUESTIONNAIRE) {
        return fail(error, ERROR_LOCKED, "time is up for participant %" PRId64, participant->id);
    }
    json_t *plan = study_load(db).plan;
    bool is_allowed = op ? admit_op(condition_of(plan, participant), op, error)
                         : json_is_true(json_object_get(plan, "undo")) ||
                               fail(error, ERROR_LOCKED, "the study allows no undo");
    json_decref(plan);
    return is_allowed;
}

bool referee_record(World *world, const Ruling *ruling, const char *verb, const Op *op,
                    Error *error) {
    if (!ruling->participant.id) {
        return true;
    }
    Score score;
    if (!world_score(world, &score, error)) {
        db_spoil(world->store->db, error);
        return false;
    }
    json_t *action = op ? op_to_json(op) : json_pack("{s:s}", "op", verb);
    gestures_add(world->store->db, &ruling->participant, ruling->time, world->now.revision, action,
                 score.sum);
    json_decref(action);
    return true;
}

Standing *standing_load(World *world) {
    Db *db = world->store->db;
    Standing standing = {.target = world_describe_target(world, &(Error){0})};
    if (standing.target) {
        standing.plan = study_load(db).plan;
        standing.present = participants_present(db);
    }
    return memory_copy(&standing, sizeof standing);
}

void standing_free(Standing *standing) {
    if (standing) {
        json_decref(standing->target);
        json_decref(standing->plan);
        free(standing);
    }
}

json_t *participant_to_json(const Participant *present, const json_t *plan, int64_t now) {
    Phase phase = participant_phase(present, now);
    int64_t remaining = 0;
    if (phase == PHASE_TUTORIAL) {
        remaining = json_integer_at(plan, "time_limit");
    } else if (phase == PHASE_TASK) {
        remaining = (present->deadline - now + 999) / 1000;
    }
    return json_pack("{s:I, s:O?, s:s, s:I}", "id", (json_int_t)present->id, "condition",
                     condition_of(plan, present), "phase", phase_names[phase], "remaining",
                     (json_int_t)remaining);
}

json_t *standing_to_json(const Standing *standing, int64_t now) {
    return json_pack(
        "{s:s, s:O?, s:O?, s:o?}", "type", "study", "target", standing->target, "plan",
        standing->plan, "participant",
        standing->present.id ? participant_to_json(&standing->present, standing->plan, now) : NULL);
}
