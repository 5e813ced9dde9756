// Where floors lie, and wiping them.
#include "server/api/endpoints.h"

#include "proto/params_json.h"
#include "server/room/world/floors.h"

bool handle_floors(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200, json_pack("{s:O}", "floors", room_floors(request->hold.room)));
    return true;
}

bool handle_floor(Request *request, Error *error) {
    if (!floor_check_id(request->key, error)) {
        return false;
    }
    const Room *room = request->hold.room;
    json_t *placed = floors_find(room_floors(room), request->key);
    Floor usual = floor_default(terrain_grid(room_snapshot(room)->terrain));
    request_answer(request, 200,
                   placed ? json_incref(placed) : floor_to_json(&usual, request->key));
    return true;
}

static bool submit(Request *request, RoomTask task, Error *error) {
    if (!floor_check_id(request->key, error)) {
        return false;
    }
    RequestTask asked = {.task = task};
    asked.task.writes = true;
    request_submit(request, &asked, sizeof asked);
    return true;
}

static json_t *set(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    const Request *request = ((RequestTask *)task)->request;
    return world_set_floor(world, request->key, request->input, error);
}

bool handle_set_floor(Request *request, Error *error) {
    return submit(request, (RoomTask){.run = set, .always_waits = true}, error);
}

static json_t *drop(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    const char *id = ((RequestTask *)task)->request->key;
    if (!floors_remove(world->store->db, id)) {
        error_set(error, ERROR_NOT_FOUND, "no floor '%s' has been placed in this world", id);
        return NULL;
    }
    world->changes.floors = true;
    return json_pack("{s:s}", "id", id);
}

bool handle_drop_floor(Request *request, Error *error) {
    return submit(request, (RoomTask){.run = drop, .always_waits = true}, error);
}

static json_t *wipe(RoomTask *task, World *world, Progress *progress, Error *error) {
    const Request *request = ((RequestTask *)task)->request;
    return world_wipe_floor(world, request->key, &task->author, progress, error);
}

bool handle_wipe_floor(Request *request, Error *error) {
    return params_from_json(no_params, request->input, NULL, NULL, error) &&
           submit(request, (RoomTask){.run = wipe}, error);
}
