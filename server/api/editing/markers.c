// Named places.
#include "server/api/endpoints.h"

#include "common/base/text.h"
#include "proto/params_json.h"
#include "server/store/markers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// What was left out is empty, or NAN.
typedef struct {
    RequestTask asked;
    char name[PARAM_TEXT_SIZE];
    double x, y;
} Marking;

static json_t *refuse_as_unknown(int64_t id, Error *error) {
    error_set(error, ERROR_NOT_FOUND,
              "the world has no marker %" PRId64 "; it may have been removed", id);
    return NULL;
}

bool handle_markers(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200, json_pack("{s:O}", "markers", room_markers(request->hold.room)));
    return true;
}

static bool read_marking(const Request *request, bool is_new, Marking *marking, Error *error) {
    const Grid *grid = terrain_grid(room_snapshot(request->hold.room)->terrain);
    const Param params[] = {
        {PARAM(Marking, name, PARAM_TEXT), .most = NAME_SIZE - 1, .required = is_new},
        {PARAM(Marking, x, PARAM_NUMBER), .unit = "m", .max = (grid->width - 1) * grid->cell_x,
         .fallback = NAN, .required = is_new},
        {PARAM(Marking, y, PARAM_NUMBER), .unit = "m", .max = (grid->height - 1) * grid->cell_y,
         .fallback = NAN, .required = is_new},
        {0},
    };
    if (!params_from_json(params, request->input, NULL, marking, error)) {
        return false;
    }
    char *name = marking->name;
    text_make_printable(name);
    bool is_named = json_is_string(json_object_get(request->input, "name"));
    return !is_named || name[strspn(name, " ")] || fail(error, ERROR_INVALID, "'name' is blank");
}

static bool submit(Request *request, RequestTask asked, bool is_new, Error *error) {
    Marking marking = {.asked = asked};
    marking.asked.task.writes = marking.asked.task.always_waits = true;
    if (!read_marking(request, is_new, &marking, error)) {
        return false;
    }
    request_submit(request, &marking.asked, sizeof marking);
    return true;
}

static Marker marker_of(const RoomTask *task) {
    const Marking *marking = (const Marking *)task;
    return (Marker){.id = marking->asked.request->id,
                    .name = marking->name,
                    .author = task->author.name,
                    .x = marking->x,
                    .y = marking->y};
}

static json_t *report(World *world, int64_t id, Error *error) {
    json_t *stored = markers_describe(world->store->db, id);
    world->changes.markers |= stored != NULL;
    return stored ? stored : refuse_as_unknown(id, error);
}

static json_t *add(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    Marker marker = marker_of(task);
    return markers_add(world->store->db, &marker, error) ? report(world, marker.id, error) : NULL;
}

bool handle_add_marker(Request *request, Error *error) {
    return submit(request, (RequestTask){.task = {.run = add}, .status = 201}, true, error);
}

static json_t *change(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    Marker marker = marker_of(task);
    markers_change(world->store->db, &marker);
    return report(world, marker.id, error);
}

bool handle_change_marker(Request *request, Error *error) {
    return submit(request, (RequestTask){.task = {.run = change}}, false, error);
}

static json_t *drop(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    int64_t id = ((RequestTask *)task)->request->id;
    if (!markers_remove(world->store->db, id)) {
        return refuse_as_unknown(id, error);
    }
    world->changes.markers = true;
    return json_pack("{s:I}", "id", (json_int_t)id);
}

bool handle_drop_marker(Request *request, Error *error) {
    (void)error;
    RequestTask asked = {.task = {.run = drop, .writes = true, .always_waits = true}};
    request_submit(request, &asked, sizeof asked);
    return true;
}
