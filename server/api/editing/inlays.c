// Making an edit of the heights that an inlay's job has prepared.
#include "server/api/endpoints.h"

#include "common/ops/world/inlay.h"
#include "proto/op_json.h"
#include "proto/params_json.h"
#include "server/api/uploads.h"
#include "server/room/world/steps.h"

#include <unistd.h>

typedef struct {
    RequestTask asked; // whose upload holds an InlayHead and a patch
    InlayBlend blend;
} Laying;

static json_t *step(const Laying *laying, World *world, Rect area, const char *hash,
                    Progress *progress, Error *error) {
    json_t *json = json_pack("{s:s, s:s, s:i, s:i, s:[I, I]}", "op", "inlay", "heights", hash,
                             "column", area.x0, "row", area.y0, "size",
                             (json_int_t)area.x1 - area.x0, (json_int_t)area.y1 - area.y0);
    params_to_json(inlay_blend_params, &laying->blend, json);
    Op op;
    json_t *answer = NULL;
    if (op_from_json(json, OP_NEWEST, world->grid, &op, error)) {
        answer = world_step(world, &laying->asked.task.author, &(Digest){0}, &op, progress, error);
        op_free(&op);
    }
    json_decref(json);
    return answer;
}

static json_t *lay(RoomTask *task, World *world, Progress *progress, Error *error) {
    const Laying *laying = (Laying *)task;
    int file = laying->asked.request->upload;
    InlayHead head;
    if (pread(file, &head, sizeof head, 0) != sizeof head) {
        error_set(error, ERROR_STORAGE, "the job's result cannot be read");
        return NULL;
    }
    if (head.cell_x != world->grid->cell_x || head.cell_y != world->grid->cell_y) {
        error_set(error, ERROR_INVALID, "the world has been replaced since the job began");
        return NULL;
    }
    Buffer patch = {0};
    json_t *answer = NULL;
    if (upload_read_back(file, sizeof head, &patch, error)) {
        char hash[SECRET_SIZE];
        bool is_new = attachments_add(world->store->db, &patch, hash);
        answer = step(laying, world, head.area, hash, progress, error);
        if (!answer && is_new) {
            attachments_remove(world->store->db, hash);
        }
    }
    buffer_free(&patch);
    return answer;
}

bool apply_inlay(Request *request, const Job *job, Error *error) {
    Laying laying = {
        .asked.task = {.run = lay, .writes = true, .holds_world = true, .name = "inlay"}};
    if (!params_from_json(inlay_blend_params, request->input, NULL, &laying.blend, error)) {
        return false;
    }
    request->upload = job_open_result(job, error);
    if (request->upload < 0) {
        return false;
    }
    request_submit(request, &laying.asked, sizeof laying);
    return true;
}
