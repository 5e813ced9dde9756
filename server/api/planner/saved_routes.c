// Saved routes. The world keeps their queries, and every answer is planned on the ground as it is.
#include "server/api/inquiry.h"

#include "common/base/text.h"
#include "server/store/saved_routes.h"

#include <inttypes.h>
#include <string.h>

static bool refuse_as_unknown(int64_t id, Error *error) {
    return fail(error, ERROR_NOT_FOUND, "the world has no saved route %" PRId64, id);
}

static bool plan_all(Inquiry *inquiry, Error *error) {
    json_t *list = json_array();
    inquiry->answer = json_pack("{s:o, s:I}", "routes", list, "revision",
                                (json_int_t)inquiry->snapshot->revision);
    for (size_t i = 0; i < json_array_size(inquiry->subject); i++) {
        json_t *planned = plan_saved_route(json_array_get(inquiry->subject, i),
                                           inquiry->snapshot->terrain, 0, inquiry->progress, error);
        if (!planned) {
            return false;
        }
        json_array_append_new(list, planned);
    }
    return true;
}

bool handle_saved_routes(Request *request, Error *error) {
    Inquiry inquiry = {.run = plan_all,
                       .wording_params = no_params,
                       .subject = json_incref(room_saved_routes(request->hold.room))};
    return inquiry_start_by_query(request, inquiry, no_params, error);
}

static bool plan_one(Inquiry *inquiry, Error *error) {
    const char *name = json_text_at(inquiry->subject, "name");
    Locator in_metres = {.grid = inquiry->locator.grid, .epsg = WORLD_METRES};
    Route route;
    bool is_answered =
        plan_from_json(json_object_get(inquiry->subject, "query"), &in_metres,
                       inquiry->snapshot->terrain, &route, inquiry->progress, error) &&
        inquiry_answer_route(inquiry, &route, name, error);
    if (inquiry->answer) {
        json_object_set_new(inquiry->answer, "name", json_string(name));
    }
    route_free(&route);
    return is_answered;
}

bool handle_saved_route(Request *request, Error *error) {
    json_t *saved = saved_routes_find(room_saved_routes(request->hold.room), request->id);
    if (!saved) {
        return refuse_as_unknown(request->id, error);
    }
    Inquiry inquiry = {
        .run = plan_one, .wording_params = wording_params, .subject = json_incref(saved)};
    return inquiry_start_by_query(request, inquiry, no_params, error);
}

// The request's input is by now the query as it is to be kept.
typedef struct {
    RequestTask asked;
    char name[NAME_SIZE];
} Saving;

static json_t *save(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    const Saving *saving = (Saving *)task;
    const Request *request = saving->asked.request;
    Db *db = world->store->db;
    if (request->id && !saved_routes_has(db, request->id)) {
        refuse_as_unknown(request->id, error);
        return NULL;
    }
    SavedRoute route = {.id = request->id,
                        .name = saving->name,
                        .author = task->author.name,
                        .query = request->input};
    if (!saved_routes_put(db, &route, error)) {
        return NULL;
    }
    world->changes.saved_routes = true;
    return json_pack("{s:I, s:s}", "id", (json_int_t)route.id, "name", saving->name);
}

// A route may be saved though there is no way yet, but not if it makes no sense. A search that is
// cancelled from the start gets just far enough to tell.
static bool check_sense(const Terrain *terrain, const RouteQuery *query, Error *error) {
    Progress cancelled = {0};
    progress_cancel(&cancelled);
    Route route = {0};
    bool is_planned = route_plan(terrain, query, &route, &cancelled, error);
    route_free(&route);
    return is_planned || error->code != ERROR_INVALID;
}

static bool prepare(Inquiry *inquiry, Error *error) {
    const char *name = inquiry->wording.name;
    if (name[strspn(name, " ")] == '\0') {
        return fail(error, ERROR_INVALID, "'name' is blank");
    }
    RouteQuery query;
    if (route_query_from_json(inquiry->fields, &inquiry->locator, &query, error) &&
        check_sense(inquiry->snapshot->terrain, &query, error)) {
        inquiry->answer = route_query_to_json(&query);
    }
    route_query_free(&query);
    return inquiry->answer != NULL;
}

static void submit(Inquiry *inquiry) {
    Request *request = inquiry->request;
    json_decref(request->input);
    request->input = json_incref(inquiry->answer);
    Saving saving = {.asked = {.task = {.run = save, .writes = true, .always_waits = true},
                               .status = request->id ? 200 : 201}};
    text_copy(saving.name, sizeof saving.name, inquiry->wording.name);
    request_submit(request, &saving.asked, sizeof saving);
}

bool handle_save_route(Request *request, Error *error) {
    static const Param params[] = {
        {PARAM(Wording, lonlat, PARAM_FLAG)},
        {PARAM(Wording, name, PARAM_TEXT), .most = NAME_SIZE - 1, .required = true},
        {0},
    };
    return inquiry_start(
        request, (Inquiry){.run = prepare, .then = submit, .wording_params = params}, error);
}

static json_t *drop(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    int64_t id = ((RequestTask *)task)->request->id;
    if (!saved_routes_remove(world->store->db, id)) {
        refuse_as_unknown(id, error);
        return NULL;
    }
    world->changes.saved_routes = true;
    return json_pack("{s:I}", "id", (json_int_t)id);
}

bool handle_drop_route(Request *request, Error *error) {
    (void)error;
    RequestTask asked = {.task = {.run = drop, .writes = true, .always_waits = true}};
    request_submit(request, &asked, sizeof asked);
    return true;
}
