// The study: setting it up, its participants, their answers, and its results.
#include "server/room/world/study.h"
#include "server/api/endpoints.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/params_json.h"
#include "server/formats/study/plan.h"
#include "server/formats/study/tables.h"
#include "server/room/world/referee.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_COMMENT_BYTES = 8000
};

static json_t *set_up(RoomTask *task, World *world, Progress *progress, Error *error) {
    json_t *plan = ((RequestTask *)task)->request->input;
    return study_set_up(world, plan, &task->author, progress, error) ? json_incref(plan) : NULL;
}

bool handle_set_up_study(Request *request, Error *error) {
    json_t *plan = study_plan_check(request->input, error);
    if (!plan) {
        return false;
    }
    json_decref(request->input);
    request->input = plan;
    RequestTask asked = {
        .task = {.run = set_up, .writes = true, .holds_world = true, .name = "study"},
        .status = 201};
    request_submit(request, &asked, sizeof asked);
    return true;
}

typedef struct {
    RequestTask asked;
    SittingAction *action; // NULL to record the request's answer
} Acting;

typedef struct {
    char question[PARAM_TEXT_SIZE];
    int64_t rating;
} Answer;

static const Param answer_params[] = {
    {PARAM(Answer, question, PARAM_TEXT), .required = true},
    {PARAM(Answer, rating, PARAM_INTEGER), .min = 1, .max = RATING_POINTS},
    {0},
};

// The owner may also take down afterwards what someone has said.
static bool check_may_answer(const Sitting *sitting, const Request *request, Error *error) {
    Phase phase = participant_phase(&sitting->participant, sitting->now);
    if (phase < PHASE_QUESTIONNAIRE) {
        return fail(error, ERROR_LOCKED,
                    "participant %" PRId64 " has not come to the questionnaire", request->id);
    }
    return phase == PHASE_QUESTIONNAIRE || caller_may(&request->caller, ROLE_OWNER, error);
}

static bool record_answer(Sitting *sitting, const Request *request, Error *error) {
    Answer answer;
    if (!check_may_answer(sitting, request, error) ||
        !params_from_json(answer_params, request->input, "comment", &answer, error)) {
        return false;
    }
    const json_t *comment = json_object_get(request->input, "comment");
    if (comment && (!json_is_string(comment) || json_string_length(comment) > MAX_COMMENT_BYTES)) {
        return fail(error, ERROR_INVALID, "'comment' must be text of at most %d bytes",
                    MAX_COMMENT_BYTES);
    }
    int index = study_plan_find(json_object_get(sitting->study.plan, "questions"), answer.question);
    if (index < 0) {
        return fail(error, ERROR_INVALID, "the study has no question '%.60s'", answer.question);
    }
    answers_put(sitting->world->store->db, request->id, index, answer.rating,
                json_string_value(comment));
    return true;
}

static json_t *act(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    const Acting *acting = (Acting *)task;
    const Request *request = acting->asked.request;
    Sitting sitting;
    if (!sitting_open(&sitting, world, &task->author, request->id, error)) {
        return NULL;
    }
    json_t *answer = NULL;
    if (acting->action ? acting->action(&sitting, error)
                       : record_answer(&sitting, request, error)) {
        answer = participant_to_json(&sitting.participant, sitting.study.plan, sitting.now);
    }
    json_decref(sitting.study.plan);
    return answer;
}

static bool submit(Request *request, SittingAction *action, Error *error) {
    if (action && !params_from_json(no_params, request->input, NULL, &(char){0}, error)) {
        return false;
    }
    Acting acting = {.asked = {.task = {.run = act, .writes = true, .always_waits = true},
                               .status = request->id ? 200 : 201},
                     .action = action};
    request_submit(request, &acting.asked, sizeof acting);
    return true;
}

bool handle_enrol(Request *request, Error *error) {
    return submit(request, sitting_enrol, error);
}

bool handle_start_clock(Request *request, Error *error) {
    return submit(request, sitting_start, error);
}

bool handle_stop_clock(Request *request, Error *error) {
    return submit(request, sitting_stop, error);
}

bool handle_answer(Request *request, Error *error) {
    return submit(request, NULL, error);
}

bool handle_finish(Request *request, Error *error) {
    return submit(request, sitting_finish, error);
}

bool handle_withdraw(Request *request, Error *error) {
    return submit(request, sitting_withdraw, error);
}

typedef struct {
    RoomTask task;
    Request *request;
    const StudyTable *table; // NULL for JSON
    Buffer file;
} Reporting;

static void add_gestures(Db *db, const json_t *participants) {
    for (size_t i = 0; i < json_array_size(participants); i++) {
        json_t *participant = json_array_get(participants, i);
        json_object_set_new(participant, "gestures",
                            gestures_list(db, json_integer_at(participant, "id")));
    }
}

static json_t *report(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    Reporting *reporting = (Reporting *)task;
    Db *db = world->store->db;
    Sitting sitting;
    if (!sitting_open(&sitting, world, &task->author, 0, error)) {
        return NULL;
    }
    json_t *participants = study_results(db, &sitting.study, sitting.now);
    if (reporting->table) {
        if (reporting->table->needs_gestures) {
            add_gestures(db, participants);
        }
        reporting->file = study_table_write(reporting->table, participants);
    }
    return json_pack("{s:o, s:o}", "plan", sitting.study.plan, "participants", participants);
}

static void on_reported(RoomTask *task) {
    Reporting *reporting = (Reporting *)task;
    if (task->answer && reporting->table) {
        request_answer_bytes(reporting->request, reporting->file, "text/csv; charset=utf-8");
    } else {
        buffer_free(&reporting->file);
        request_answer_task(reporting->request, 200, task);
    }
    json_decref(task->answer);
    free(reporting);
}

bool handle_study_results(Request *request, Error *error) {
    (void)error;
    Reporting reporting = {
        .task = {.run = report, .done = on_reported, .author = request_author(request)},
        .request = request};
    for (const StudyTable *table = study_tables; table->file_name; table++) {
        if (text_ends_with(request->endpoint->pattern, table->file_name)) {
            reporting.table = table;
        }
    }
    room_submit(request->hold.room, memory_copy(&reporting, sizeof reporting));
    return true;
}
