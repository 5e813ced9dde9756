#include "server/api/uploads.h"

#include "proto/params_json.h"
#include "server/api/endpoints.h"
#include "server/jobs/placement.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16,
    UPLOADS_PER_TOKEN = 8,
};

typedef struct {
    int64_t upload;
} Source;

static const Param source_params[] = {{PARAM(Source, upload, PARAM_INTEGER), .max = 0x1p53}, {0}};

bool handle_upload(Request *request, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    if (!request_query_fields(request, no_params, request->input, error)) {
        return false;
    }
    job_queue_make_room_for_upload(request->api->jobs, &request->caller.token, UPLOADS_PER_TOKEN);
    Job *job = job_new(JOB_UPLOAD, request->world, request->input);
    job->output = request->upload;
    request->upload = -1;
    return answer_with_new_job(request, job, error);
}

// With an offset of its own, which a duplicate would share with other readers.
static int reopen(int file, Error *error) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    int again = open(path, O_RDONLY | O_CLOEXEC);
    if (again < 0) {
        error_set(error, ERROR_UNAVAILABLE, "the upload cannot be opened: %s", strerror(errno));
    }
    return again;
}

// An upload serves its sender under any world's name, since that may be chosen after it is sent.
static int open_kept(const Request *request, int64_t id, Error *error) {
    struct stat body;
    if (request->upload >= 0 && fstat(request->upload, &body) == 0 && body.st_size > 0) {
        error_set(error, ERROR_INVALID, "send a file or name an 'upload', but not both");
        return -1;
    }
    Job *job = job_queue_find(request->api->jobs, id);
    if (!job || job->kind != JOB_UPLOAD || job->output < 0 ||
        !digest_equal(&job->token, &request->caller.token)) {
        error_set(
            error, ERROR_NOT_FOUND,
            "no such upload; it is forgotten 10 minutes after its last use, and on a restart");
        return -1;
    }
    job_queue_renew(job);
    return reopen(job->output, error);
}

static int take_file(Request *request, int64_t upload, Error *error) {
    if (upload != 0) {
        return open_kept(request, upload, error);
    }
    int file = request->upload;
    request->upload = -1;
    if (file < 0) {
        error_set(error, ERROR_INVALID, "the request has no file");
    }
    return file;
}

Job *upload_job_new(Request *request, JobKind kind, Error *error) {
    Source source;
    PlacementOptions placement;
    ImportOptions checked;
    bool is_placed = kind == JOB_INLAY || kind == JOB_INLAY_PREVIEW;
    if (!request_take_query(request, source_params, &source, error) ||
        (is_placed && !request_take_query(request, placement_params, &placement, error)) ||
        !request_query_fields(request, import_params, request->input, error) ||
        !params_from_json(import_params, request->input, NULL, &checked, error)) {
        return NULL;
    }
    int file = take_file(request, source.upload, error);
    if (file < 0) {
        return NULL;
    }
    Job *job = job_new(kind, request->world, request->input);
    job->input = file;
    if (is_placed) {
        params_to_json(placement_params, &placement, job->options);
        job_hold_world(job, &request->hold);
    }
    return job;
}

static bool start(Request *request, JobKind kind, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    Job *job = upload_job_new(request, kind, error);
    return job && answer_with_new_job(request, job, error);
}

bool handle_import_preview(Request *request, Error *error) {
    return start(request, JOB_PREVIEW, error);
}

bool handle_inlay_preview(Request *request, Error *error) {
    return start(request, JOB_INLAY_PREVIEW, error);
}

bool handle_inlay(Request *request, Error *error) {
    return start(request, JOB_INLAY, error);
}

bool upload_read_back(int file, off_t offset, Buffer *bytes, Error *error) {
    ssize_t count;
    while ((count = pread(file, buffer_reserve(bytes, READ_BYTES), READ_BYTES, offset)) > 0) {
        bytes->size += (size_t)count;
        offset += count;
    }
    return count == 0 ||
           fail(error, ERROR_STORAGE, "the file cannot be read back: %s", strerror(errno));
}
