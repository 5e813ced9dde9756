// A world's target: a checkpoint of its own, or another world's ground fitted to it.
#include "server/api/endpoints.h"

#include "common/base/memory.h"
#include "proto/params_json.h"
#include "server/room/world/target.h"

static json_t *describe(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)task;
    (void)progress;
    return world_describe_target(world, error);
}

bool handle_target(Request *request, Error *error) {
    (void)error;
    RequestTask asked = {.task.run = describe};
    request_submit(request, &asked, sizeof asked);
    return true;
}

static json_t *drop(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)task;
    (void)progress;
    return world_set_target(world, 0, error) ? json_object() : NULL;
}

bool handle_drop_target(Request *request, Error *error) {
    (void)error;
    RequestTask asked = {.task = {.run = drop, .writes = true}};
    request_submit(request, &asked, sizeof asked);
    return true;
}

typedef struct {
    RoomTask task;
    Request *request;
    int64_t checkpoint;
    char world[PARAM_TEXT_SIZE];
    Hold hold; // on that other world
    Snapshot *other;
} Aiming;

static const Param aiming_params[] = {
    {PARAM(Aiming, checkpoint, PARAM_INTEGER), .min = 1, .max = 0x1p53},
    {PARAM(Aiming, world, PARAM_TEXT)},
    {0},
};

static int64_t keep_other(const Aiming *aiming, World *world, Progress *progress, Error *error) {
    Terrain *fitted = terrain_fitted(aiming->other->terrain, world->now.terrain, progress, error);
    int64_t checkpoint =
        fitted ? world_keep(world, fitted, aiming->world, &aiming->task.author, progress, error)
               : 0;
    terrain_free(fitted);
    return checkpoint;
}

static json_t *aim(RoomTask *task, World *world, Progress *progress, Error *error) {
    const Aiming *aiming = (Aiming *)task;
    if (!world_may_set_target(world, error)) {
        return NULL;
    }
    int64_t id = aiming->other ? keep_other(aiming, world, progress, error) : aiming->checkpoint;
    return id && world_set_target(world, id, error) ? world_describe_target(world, error) : NULL;
}

static void on_aimed(RoomTask *task) {
    Aiming *aiming = (Aiming *)task;
    snapshot_release(aiming->other);
    hub_release(&aiming->hold);
    request_answer_task(aiming->request, 200, task);
    json_decref(task->answer);
    free(aiming);
}

static void on_other_ready(Hold *hold, const Error *failure) {
    Aiming *aiming = hold->context;
    if (failure) {
        aiming->task.error = *failure;
        error_prefix(&aiming->task.error, "%s: ", aiming->world);
        on_aimed(&aiming->task);
        return;
    }
    aiming->other = snapshot_retain(room_snapshot(hold->room));
    room_submit(aiming->request->hold.room, &aiming->task);
}

static bool check_source(const Aiming *aiming, Error *error) {
    if (!aiming->checkpoint == !aiming->world[0]) {
        return fail(error, ERROR_INVALID, "give either 'checkpoint' or 'world'");
    }
    if (aiming->world[0] && !aiming->request->caller.is_server) {
        return fail(error, ERROR_FORBIDDEN, "only the server's own token can use another world");
    }
    return aiming->checkpoint || api_check_world_name(aiming->world, error);
}

bool handle_set_target(Request *request, Error *error) {
    Aiming given = {.task = {.run = aim,
                             .done = on_aimed,
                             .writes = true,
                             .holds_world = true,
                             .name = "target",
                             .author = request_author(request)},
                    .request = request};
    if (!params_from_json(aiming_params, request->input, NULL, &given, error) ||
        !check_source(&given, error)) {
        return false;
    }
    Aiming *aiming = memory_copy(&given, sizeof given);
    if (aiming->checkpoint) {
        room_submit(request->hold.room, &aiming->task);
    } else {
        aiming->hold = (Hold){.ready = on_other_ready, .context = aiming};
        hub_hold(request->api->hub, aiming->world, &aiming->hold);
    }
    return true;
}
