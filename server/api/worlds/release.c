// Giving a world up, as the first step of moving it to another server.
#include "server/store/file/release.h"
#include "server/api/endpoints.h"

#include <stdlib.h>

static void release_closed(void *context) {
    Request *request = context;
    char *path = hub_path(request->api->hub, request->world);
    Error error;
    if (release_world(path, &error)) {
        request_answer(request, 200, json_pack("{s:s}", "name", request->world));
    } else {
        request_refuse(request, &error);
    }
    free(path);
}

// With no farewell, its clients keep their unanswered edits and try again.
bool handle_release(Request *request, Error *error) {
    (void)error;
    hub_vacate(request->api->hub, request->world, release_closed, request);
    return true;
}
