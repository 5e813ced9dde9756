// Starting an export, and following any job.
#include "server/api/inquiry.h"

#include "proto/params_json.h"
#include "server/api/flags.h"
#include "server/jobs/export_query.h"

#include <string.h>

static const char *const state_names[] = {
    [JOB_QUEUED] = "queued", [JOB_RUNNING] = "running",     [JOB_DONE] = "done",
    [JOB_FAILED] = "failed", [JOB_CANCELLED] = "cancelled",
};

static json_t *describe_failure(const Request *request, const Job *job) {
    // A script's message is its author's own text.
    return job->kind == JOB_SCRIPT ? json_from_error(&job->error)
                                   : flags_word_error(request, &job->error);
}

static json_t *describe_job(const Request *request, const Job *job) {
    json_t *notes = json_array();
    for (int i = 0; i < job->notes.count; i++) {
        json_array_append_new(notes, flags_word_text(request, job->notes.lines[i]));
    }
    // A job that is being cancelled is as good as cancelled: nothing will come of it.
    JobState state = job->error.code == ERROR_CANCELLED ? JOB_CANCELLED : job->state;
    json_t *json =
        json_pack("{s:I, s:s, s:o, s:o, s:o}", "id", (json_int_t)job->id, "state",
                  state_names[state], "progress", json_from_double(job_progress(job)), "error",
                  state > JOB_DONE ? describe_failure(request, job) : json_null(), "notes", notes);
    if (job->kind == JOB_SCRIPT) {
        json_object_set_new(json, "printed", job_printed(job));
    }
    return json;
}

bool answer_if_job_is_resent(Request *request) {
    Digest key = request_resend_key(request);
    const Job *job = job_queue_find_resent(request->api->jobs, &key);
    if (job) {
        request_answer(request, 202, describe_job(request, job));
    }
    return job != NULL;
}

bool answer_with_new_job(Request *request, Job *job, Error *error) {
    job->token = request->caller.token;
    job->is_invited = !request->caller.is_server;
    job->resend_key = request_resend_key(request);
    if (!job_queue_add(request->api->jobs, job, error)) {
        return false;
    }
    request_answer(request, 202, describe_job(request, job));
    return true;
}

static bool start_export(Request *request, Error *error) {
    Job *job = job_new(JOB_EXPORT, request->world, request->input);
    job_take_snapshot(job, &request->hold);
    return answer_with_new_job(request, job, error);
}

// A walker's zones and start may be slow to read, so they are checked on a thread.
static bool check_walker(Inquiry *inquiry, Error *error) {
    const Terrain *terrain = inquiry->snapshot->terrain;
    ExportOptions options;
    bool is_sound =
        export_options_from_json(inquiry->fields, terrain_grid(terrain), &options, error) &&
        reach_check(terrain, &options.reach, error);
    zones_free(&options.reach.travel.zones);
    return is_sound;
}

// A resend may have overtaken it meanwhile.
static void start_checked_export(Inquiry *inquiry) {
    Error error;
    if (!answer_if_job_is_resent(inquiry->request) && !start_export(inquiry->request, &error)) {
        request_refuse(inquiry->request, &error);
    }
}

bool handle_export(Request *request, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    ExportOptions options;
    const Grid *grid = terrain_grid(room_snapshot(request->hold.room)->terrain);
    if (!export_outline_from_json(request->input, &options, error) ||
        !export_check(&options, grid, error)) {
        return false;
    }
    Inquiry checking = {
        .run = check_walker, .then = start_checked_export, .wording_params = no_params};
    return export_is_of_reach(&options) ? inquiry_start(request, checking, error)
                                        : start_export(request, error);
}

Job *job_of_request(const Request *request, Error *error) {
    Job *job = job_queue_find(request->api->jobs, request->id);
    const Caller *caller = &request->caller;
    if (!job || strcmp(job->world, request->world) != 0 ||
        !(caller->is_server || digest_equal(&job->token, &caller->token))) {
        error_set(error, ERROR_NOT_FOUND,
                  "no such job; a job is forgotten 10 minutes after it ends, and on a restart");
        return NULL;
    }
    return job;
}

bool handle_job(Request *request, Error *error) {
    const Job *job = job_of_request(request, error);
    if (job) {
        request_answer(request, 200, describe_job(request, job));
    }
    return job != NULL;
}

bool handle_cancel_job(Request *request, Error *error) {
    Job *job = job_of_request(request, error);
    if (job) {
        job_cancel(job);
    }
    return handle_job(request, error);
}

bool handle_apply_job(Request *request, Error *error) {
    const Job *job = job_of_request(request, error);
    if (!job) {
        return false;
    }
    if (job->kind == JOB_SCRIPT) {
        return apply_script(request, job, error);
    }
    return job->kind == JOB_INLAY
               ? apply_inlay(request, job, error)
               : fail(error, ERROR_INVALID, "only an inlay's job or a script's can be applied");
}

bool handle_job_result(Request *request, Error *error) {
    const Job *job = job_of_request(request, error);
    ExportOptions options;
    if (!job ||
        (job->kind == JOB_EXPORT && !export_outline_from_json(job->options, &options, error))) {
        return false;
    }
    if (job->kind == JOB_INLAY) {
        return fail(error, ERROR_NOT_FOUND, "an inlay has no file to download; apply it");
    }
    int file = job_open_result(job, error);
    if (file < 0) {
        return false;
    }
    if (job->kind == JOB_EXPORT) {
        request_answer_file(request, file, export_media_type(&options), export_extension(&options));
    } else if (job->kind == JOB_PREVIEW || job->kind == JOB_INLAY_PREVIEW ||
               job->kind == JOB_SCRIPT) {
        request_answer_file(request, file, "application/json", "json");
    } else {
        request_answer_file(request, file, "application/octet-stream", "knoll");
    }
    return true;
}
