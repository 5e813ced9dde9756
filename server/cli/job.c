#include "server/cli/job.h"

#include "common/base/numeric.h"
#include "common/base/text.h"
#include "server/cli/output.h"
#include "server/cli/work.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Waiting for a share of the time spent so far makes no job feel more than that much slower.
#define SHORTEST_WAIT 0.001 // seconds
#define LONGEST_WAIT 0.1
#define WAIT_SHARE 0.05

// The share of the progress bar that an upload or a download takes.
#define TRANSFER_SHARE 0.3

static bool has_state(const json_t *job, const char *state) {
    return strcmp(json_text_at(job, "state"), state) == 0;
}

// Takes over `job`, and returns it as it ended.
static json_t *follow(Target *target, const char *path, json_t *job, Error *error) {
    double waited = 0;
    bool has_cancelled = false;
    while (job && (has_state(job, "queued") || has_state(job, "running"))) {
        Call call = {.method = "GET", .path = path};
        if (!progress_report(work_progress(), json_number_at(job, "progress"), error) &&
            !has_cancelled) {
            call.method = "DELETE";
            has_cancelled = true;
        } else {
            double wait = clamp(waited * WAIT_SHARE, SHORTEST_WAIT, LONGEST_WAIT);
            usleep((useconds_t)(wait * 1e6));
            waited += wait;
        }
        json_decref(job);
        job = target_call(target, &call, error);
    }
    return job;
}

static bool check_outcome(const json_t *job, Error *error) {
    if (has_state(job, "done")) {
        return true;
    }
    // Ctrl+C reaches a local job's process too, which may then be reported as having failed.
    if (work_is_interrupted() || !has_state(job, "failed")) {
        return fail(error, ERROR_CANCELLED, "cancelled");
    }
    json_to_error(json_object_get(job, "error"), error);
    return false;
}

// Makes the call that uses a job's result. Its path is what follows the job's.
static json_t *collect(Target *target, const char *path, Call call, Error *error) {
    char *whole_path = text_format("%s%s", path, call.path);
    call.path = whole_path;
    json_t *answer = target_call(target, &call, error);
    free(whole_path);
    // Frees the server's disk. Should this fail, the result still expires by itself.
    json_decref(target_call(target, &(Call){.method = "DELETE", .path = path}, &(Error){0}));
    return answer;
}

// Gives the answer to `last`; with no such call, a JSON null.
static json_t *run(Target *target, const char *label, const Call *start, const Call *last,
                   Error *error) {
    double transfer = target_is_served(target) ? TRANSFER_SHARE : 0;
    double job_start = start->upload ? transfer : 0;
    double job_end = last ? 1 - transfer : 1;
    work_begin(label);
    progress_phase(work_progress(), 0, job_start);
    json_t *job = target_call(target, start, error);
    char *path = text_format("/jobs/%" PRId64, json_integer_at(job, "id"));

    progress_phase(work_progress(), job_start, job_end);
    job = follow(target, path, job, error);

    progress_phase(work_progress(), job_end, 1);
    json_t *answer = NULL;
    if (job && check_outcome(job, error)) {
        answer = last ? collect(target, path, *last, error) : json_null();
    }
    work_end();
    const json_t *printed = json_object_get(job, "printed");
    for (size_t i = 0; json_is_string(json_array_get(printed, i)); i++) {
        print_aside("%s", json_string_value(json_array_get(printed, i)));
    }
    if (answer) {
        print_notes(job);
    }
    json_decref(job);
    free(path);
    return answer;
}

static bool succeeded(json_t *answer) {
    bool is_there = answer;
    json_decref(answer);
    return is_there;
}

bool cli_run_job(Target *target, const char *label, const Call *start, Error *error) {
    return succeeded(run(target, label, start, NULL, error));
}

bool cli_draft_job(Target *target, const char *label, const Call *start, const char *path,
                   Draft *draft, Error *error) {
    if (!draft_open(draft, path, error)) {
        return false;
    }
    Call download = {.method = "GET", .path = "/result", .download = draft->file};
    bool is_whole = succeeded(run(target, label, start, &download, error)) &&
                    progress_check(work_progress(), error);
    if (!is_whole) {
        draft_discard(draft);
    }
    return is_whole;
}

bool cli_save_job(Target *target, const char *label, const Call *start, const char *path,
                  Error *error) {
    Draft draft;
    return cli_draft_job(target, label, start, path, &draft, error) && draft_keep(&draft, error);
}

json_t *cli_apply_job(Target *target, const char *label, const Call *start, const json_t *blend,
                      Error *error) {
    Call apply = {.method = "POST", .path = "/apply", .body = blend, .author = start->author};
    return run(target, label, start, &apply, error);
}
