// Uploading a stamp's image: a child process decodes the file, and the room keeps the result.
#include "server/api/endpoints.h"

#include "common/ops/parts/stamp_image.h"
#include "proto/params_json.h"
#include "server/api/uploads.h"

enum {
    MAX_STORED_MEGABYTES = 1024 // of stamps and inlays together
};

static const Param query_params[] = {{PARAM(ImportOptions, filename, PARAM_TEXT)}, {0}};

static bool store_image(Db *db, const Buffer *bytes, char hash[SECRET_SIZE], Error *error) {
    if (attachments_add(db, bytes, hash) && attachments_size(db) > (int64_t)MAX_STORED_MEGABYTES
                                                                       << 20) {
        attachments_remove(db, hash);
        return fail(error, ERROR_TOO_LARGE,
                    "a world keeps at most %d MB of stamps and inlays; use a stamp that it has, or "
                    "have an owner compact it",
                    MAX_STORED_MEGABYTES);
    }
    return true;
}

static json_t *keep(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    Buffer bytes = {0};
    const Request *request = ((RequestTask *)task)->request;
    const StampImage *image =
        upload_read_back(request->upload, 0, &bytes, error) ? stamp_image_in(&bytes, error) : NULL;
    json_t *answer = NULL;
    char hash[SECRET_SIZE];
    if (image && store_image(world->store->db, &bytes, hash, error)) {
        answer = json_pack("{s:s, s:i, s:i}", "image", hash, "width", image->width, "height",
                           image->height);
    }
    buffer_free(&bytes);
    return answer;
}

static void on_decoded(Job *job) {
    Request *request = job->context;
    if (job->state != JOB_DONE) {
        request_refuse(request, &job->error);
        return;
    }
    // The image takes the place of the file that it was made from.
    request->upload = job->output;
    job->output = -1;
    RequestTask asked = {.task = {.run = keep, .writes = true}, .status = 201};
    request_submit(request, &asked, sizeof asked);
}

bool handle_stamp(Request *request, Error *error) {
    ImportOptions checked;
    if (!request_query_fields(request, query_params, request->input, error) ||
        !params_from_json(query_params, request->input, NULL, &checked, error)) {
        return false;
    }
    Job *job = job_new(JOB_STAMP, request->world, request->input);
    job_hold_world(job, &request->hold);
    job->input = request->upload;
    request->upload = -1;
    job->token = request->caller.token;
    job->is_invited = !request->caller.is_server;
    job->on_end = on_decoded;
    job->context = request;
    return job_queue_add(request->api->jobs, job, error);
}
