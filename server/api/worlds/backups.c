// Taking a world's file out of a server, and putting one in.
#include "server/api/endpoints.h"

#include "proto/params_json.h"
#include "server/api/worlds/worlds.h"
#include "server/jobs/restoring.h"

#include <unistd.h>

typedef struct {
    bool invites, force;
} Wishes;

static const Param backup_params[] = {{PARAM(Wishes, invites, PARAM_FLAG)}, {0}};

static const Param put_params[] = {
    {PARAM(Wishes, invites, PARAM_FLAG)}, {PARAM(Wishes, force, PARAM_FLAG)}, {0}};

bool handle_backup(Request *request, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    Wishes wishes;
    if (!params_from_json(backup_params, request->input, NULL, &wishes, error)) {
        return false;
    }
    if (wishes.invites && !request->caller.is_server) {
        return fail(error, ERROR_FORBIDDEN, "only the server's own token can back up invites");
    }
    Job *job = job_new(JOB_COPY, request->world, request->input);
    job->copy_kind = wishes.invites ? COPY_EXACT : COPY_WITHOUT_INVITES;
    job_hold_world(job, &request->hold);
    return answer_with_new_job(request, job, error);
}

bool handle_put_file(Request *request, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    Wishes wishes;
    if (!request_query_fields(request, put_params, request->input, error) ||
        !params_from_json(put_params, request->input, NULL, &wishes, error) ||
        !check_may_take_name(request, wishes.force, error)) {
        return false;
    }
    char *path = hub_path(request->api->hub, request->world);
    Restoring restoring = {.invites = wishes.invites, .replaces = access(path, F_OK) == 0};
    free(path);
    json_object_clear(request->input);
    params_to_json(restoring_params, &restoring, request->input);
    Job *job = job_new(JOB_RESTORE, request->world, request->input);
    job->replaces = wishes.force && restoring.replaces;
    job->input = request->upload;
    request->upload = -1;
    return answer_with_new_job(request, job, error);
}
