// Running a scenery script as a job, and making an entry of what it did.
#include "server/api/endpoints.h"

#include "common/base/encoding.h"
#include "proto/params_json.h"
#include "server/api/editing/entries.h"
#include "server/api/scenery/roads_first.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

bool handle_script_examples(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200, json_pack("{s:o}", "examples", script_examples()));
    return true;
}

static bool start_script(Request *request, json_t *roads, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    json_t *options = json_copy(request->input);
    json_object_set(options, "roads", roads);
    const char *source = json_text_at(request->input, "source");
    if (strncmp(source, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        json_object_set_new(options, "source", json_string(source + strlen(BYTE_ORDER_MARK)));
    }
    Job *job = job_new(JOB_SCRIPT, request->world, options);
    json_decref(options);
    job_take_snapshot(job, &request->hold);
    return answer_with_new_job(request, job, error);
}

bool handle_script(Request *request, Error *error) {
    ScriptOptions options;
    const json_t *source = json_object_get(request->input, "source");
    if (!params_from_json(script_params, request->input, "source", &options, error)) {
        return false;
    }
    if (!json_is_string(source)) {
        return fail(error, ERROR_INVALID, "'source' must be the text of the script");
    }
    if (json_string_length(source) > (size_t)SCRIPT_MAX_SOURCE_KILOBYTES << 10) {
        return fail(error, ERROR_TOO_LARGE, "a script may be up to %d KB long",
                    SCRIPT_MAX_SOURCE_KILOBYTES);
    }
    request_roads_first(request, start_script);
    return true;
}

bool apply_script(Request *request, const Job *job, Error *error) {
    int file = params_from_json(no_params, request->input, NULL, NULL, error)
                   ? job_open_result(job, error)
                   : -1;
    if (file < 0) {
        return false;
    }
    char first;
    if (pread(file, &first, 1, 0) != 0) {
        Digest once = digest_under(&job->token, "script %" PRId64, job->id);
        return entry_submit_file(request, file, "script", once, error);
    }
    close(file);
    json_int_t revision = room_snapshot(request->hold.room)->revision;
    request_answer(request, 200, json_pack("{s:n, s:I}", "id", "revision", revision));
    return true;
}
