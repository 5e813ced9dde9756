#include "server/api/scenery/roads_first.h"

#include "common/base/memory.h"
#include "server/store/roads.h"

typedef struct {
    RoomTask task;
    Request *request;
    RoadsHandler *then;
} RoadsTask;

static json_t *list_roads(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)task;
    (void)progress;
    return roads_in_effect(world->store->db, error);
}

static void on_listed(RoomTask *task) {
    RoadsTask *listing = (RoadsTask *)task;
    if (!task->answer || !progress_check(&listing->request->progress, &task->error) ||
        !listing->then(listing->request, task->answer, &task->error)) {
        request_refuse(listing->request, &task->error);
    }
    json_decref(task->answer);
    free(listing);
}

void request_roads_first(Request *request, RoadsHandler *then) {
    RoadsTask listing = {
        {.run = list_roads, .done = on_listed, .author = request_author(request)}, request, then};
    room_submit(request->hold.room, memory_copy(&listing, sizeof listing));
}
