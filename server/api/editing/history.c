// Reading the log, and checking it.
#include "server/api/endpoints.h"

#include "proto/params_json.h"
#include "server/store/entries.h"

#include <math.h>

enum {
    MAX_PAGE = 1000
};

static const char *const orders[] = {"oldest", "newest", NULL};

static const Param search_params[] = {
    {PARAM(EntryQuery, after, PARAM_INTEGER), .min = 0, .max = 0x1p53},
    {PARAM(EntryQuery, before, PARAM_INTEGER), .min = 1, .max = 0x1p53},
    {PARAM(EntryQuery, limit, PARAM_INTEGER), .min = 1, .max = MAX_PAGE, .fallback = MAX_PAGE},
    {PARAM(EntryQuery, order, PARAM_CHOICE), .choices = orders},
    {PARAM(EntryQuery, author, PARAM_INTEGER), .min = 1, .max = 0x1p53},
    {PARAM(EntryQuery, group, PARAM_INTEGER), .min = 1, .max = 0x1p53},
    {PARAM(EntryQuery, at, PARAM_PAIR), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .fallback = NAN},
    {0},
};

typedef struct {
    RequestTask asked;
    EntryQuery query;
} Search;

static json_t *search(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    return entries_search(world->store->db, world->grid, &((Search *)task)->query);
}

bool handle_history(Request *request, Error *error) {
    Search task = {.asked.task.run = search};
    if (!request_query_fields(request, search_params, request->input, error) ||
        !params_from_json(search_params, request->input, NULL, &task.query, error)) {
        return false;
    }
    request_submit(request, &task.asked, sizeof task);
    return true;
}

static json_t *list_authors(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    return entries_authors(world->store->db, &task->author);
}

bool handle_authors(Request *request, Error *error) {
    (void)error;
    RequestTask task = {.task.run = list_authors};
    request_submit(request, &task, sizeof task);
    return true;
}

static json_t *verify(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)task;
    Verified verified;
    if (!history_verify(&world->log.history, world->grid, world->now.revision, &verified, progress,
                        error)) {
        return NULL;
    }
    return json_pack("{s:I, s:I, s:I, s:o}", "steps", (json_int_t)verified.steps, "cuts",
                     (json_int_t)verified.cuts, "revision", (json_int_t)world->now.revision, "hash",
                     json_from_hash(terrain_hash(world->now.terrain)));
}

bool handle_verify(Request *request, Error *error) {
    (void)error;
    RequestTask task = {.task = {.run = verify, .holds_world = true, .name = "verify"}};
    request_submit(request, &task, sizeof task);
    return true;
}
