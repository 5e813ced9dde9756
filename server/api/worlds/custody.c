// A world's file as a whole: duplicating, renaming, deleting and restoring it.
#include "server/api/endpoints.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/params_json.h"
#include "server/api/worlds/worlds.h"
#include "server/store/file/trash.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    char name[PARAM_TEXT_SIZE];
} Naming;

static const Param naming_params[] = {{PARAM(Naming, name, PARAM_TEXT), .required = true}, {0}};

static bool read_new_name(const Request *request, Naming *naming, Error *error) {
    return params_from_json(naming_params, request->input, NULL, naming, error) &&
           check_may_name(request, naming->name, error);
}

bool handle_duplicate(Request *request, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    Naming naming;
    if (!read_new_name(request, &naming, error)) {
        return false;
    }
    Job *job = job_new(JOB_COPY, request->world, request->input);
    text_copy(job->made, sizeof job->made, naming.name);
    job->copy_kind = COPY_AS_NEW;
    job_hold_world(job, &request->hold);
    return answer_with_new_job(request, job, error);
}

// Takes over `about`, which is NULL after a failure.
static void answer(Request *request, json_t *about, const Error *error) {
    if (about) {
        request_answer(request, 200, about);
    } else {
        request_refuse(request, error);
    }
}

static json_t *move_to_name(const Hub *hub, const char *path, const char *name, Error *error) {
    char *target = hub_path(hub, name);
    bool is_moved = world_file_move(path, target, error);
    free(target);
    return is_moved ? json_pack("{s:s}", "name", name) : NULL;
}

static void retire_world(Request *request, Retirement *retire) {
    hub_release(&request->hold);
    hub_retire(request->api->hub, request->world, retire, request);
}

static bool rename_closed(void *context, Error *farewell) {
    Request *request = context;
    const Hub *hub = request->api->hub;
    const char *name = json_text_at(request->input, "name");
    char *path = hub_path(hub, request->world);
    Error error;
    json_t *about = move_to_name(hub, path, name, &error);
    free(path);
    bool is_renamed = about != NULL;
    if (is_renamed) {
        error_set(farewell, ERROR_NOT_FOUND,
                  "the world was renamed; put '%s' in its address, and keep the token", name);
    }
    answer(request, about, &error);
    return is_renamed;
}

bool handle_rename(Request *request, Error *error) {
    Naming naming;
    if (!read_new_name(request, &naming, error)) {
        return false;
    }
    retire_world(request, rename_closed);
    return true;
}

static bool delete_closed(void *context, Error *farewell) {
    Request *request = context;
    const Hub *hub = request->api->hub;
    Trashed world;
    text_copy(world.name, sizeof world.name, request->world);
    char *path = hub_path(hub, world.name);
    Error error;
    bool is_put = trash_put(hub_folder(hub), path, &world, &error);
    free(path);
    if (!is_put) {
        request_refuse(request, &error);
        return false;
    }
    error_set(farewell, ERROR_NOT_FOUND,
              "the world was deleted; an owner can restore it from the trash");
    request_answer(request, 200,
                   json_pack("{s:s, s:I}", "name", world.name, "id", (json_int_t)world.id));
    return true;
}

bool handle_delete(Request *request, Error *error) {
    (void)error;
    retire_world(request, delete_closed);
    return true;
}

// Work on a file in the trash.
typedef struct {
    LaneWork work;
    Request *request;
    char *path;
    Naming naming;
    json_t *about;
    Error error;
} Errand;

static void on_errand_done(LaneWork *work) {
    Errand *errand = (Errand *)work;
    answer(errand->request, errand->about, &errand->error);
    free(errand->path);
    free(errand);
}

static void start_errand(Request *request, void (*run)(LaneWork *work), const Naming *naming) {
    Trashed world = {.id = request->id};
    text_copy(world.name, sizeof world.name, request->world);
    Errand errand = {.work = {.run = run, .done = on_errand_done},
                     .request = request,
                     .path = trash_path(hub_folder(request->api->hub), &world),
                     .naming = *naming};
    request_add_to_lane(request, &request->api->listings, memory_copy(&errand, sizeof errand));
}

// A stranger learns nothing of what is in the trash.
static bool check_owns(Errand *errand) {
    Caller caller = errand->request->caller;
    Error *error = &errand->error;
    if (caller.is_server) {
        return access(errand->path, F_OK) == 0 ||
               fail(error, ERROR_NOT_FOUND, "that is not in the trash; list the worlds afresh");
    }
    StoreHeader header;
    Invites invites;
    bool owns =
        store_peek(errand->path, &header, &invites, error)
            ? caller_admit(&caller, &invites, error) && caller_may(&caller, ROLE_OWNER, error)
            : refuse_token(error);
    free(invites.items);
    return owns;
}

static void restore(LaneWork *work) {
    Errand *errand = (Errand *)work;
    if (check_owns(errand)) {
        errand->about = move_to_name(errand->request->api->hub, errand->path, errand->naming.name,
                                     &errand->error);
    }
}

bool handle_restore(Request *request, Error *error) {
    Naming naming;
    text_copy(naming.name, sizeof naming.name, request->world);
    bool keeps_name = (json_is_object(request->input) && json_object_size(request->input) == 0) ||
                      strcmp(json_text_at(request->input, "name"), request->world) == 0;
    if (!keeps_name && !read_new_name(request, &naming, error)) {
        return false;
    }
    start_errand(request, restore, &naming);
    return true;
}

static void purge(LaneWork *work) {
    Errand *errand = (Errand *)work;
    if (check_owns(errand) && world_file_remove(errand->path, &errand->error)) {
        errand->about = json_pack("{s:s}", "name", errand->request->world);
    }
}

bool handle_purge(Request *request, Error *error) {
    if (!request->caller.is_server) {
        return fail(error, ERROR_FORBIDDEN, "only the server's own token can empty the trash");
    }
    start_errand(request, purge, &(Naming){0});
    return true;
}
