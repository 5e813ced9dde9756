// Reading a world's scenery. It may have to be loaded, so that is done off the loop.
#include "server/api/endpoints.h"

#include "common/base/memory.h"
#include "common/scenery/stock.h"
#include "proto/model_json.h"
#include "proto/scenery_fields.h"

#include <inttypes.h>
#include <math.h>

bool handle_describe_models(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200, json_pack("{s:o}", "models", scenery_models_describe()));
    return true;
}

typedef struct {
    int64_t after, limit, group;
    double area[4];
} Filter;

static const Param filter_params[] = {
    {PARAM(Filter, after, PARAM_INTEGER), .min = 0, .max = 0x1p53},
    {PARAM(Filter, limit, PARAM_INTEGER), .min = 1, .max = 10000, .fallback = 1000},
    {PARAM(Filter, group, PARAM_INTEGER), .min = 1, .max = 0x1p53},
    {PARAM(Filter, area, PARAM_BOX), .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .fallback = NAN},
    {0},
};

typedef struct Reading Reading;
struct Reading {
    LaneWork work;
    Request *request;
    Snapshot *snapshot;
    Filter filter;
    json_t *(*read)(const Reading *reading, Error *error);
    json_t *answer; // NULL if it failed
    Error error;
};

static json_t *position_to_json(int64_t x, int64_t y) {
    return json_pack("[o, o]", json_from_double(scenery_metres(x)),
                     json_from_double(scenery_metres(y)));
}

static json_t *object_to_json(const SceneryObject *object) {
    return json_pack("{s:I, s:o, s:o, s:o, s:o, s:o}", "id", (json_int_t)object->id, "group",
                     object->group ? json_integer(object->group) : json_null(), "at",
                     position_to_json(object->x, object->y), "turn",
                     json_from_double(scenery_degrees(object)), "scale",
                     json_from_double(scenery_factor(object)), "recipe",
                     json_from_recipe(object->recipe));
}

static bool passes(const Filter *filter, const SceneryObject *object) {
    double x = scenery_metres(object->x);
    double y = scenery_metres(object->y);
    const double *area = filter->area;
    return !scenery_is_group(object) && object->id > filter->after &&
           (!filter->group || object->group == filter->group) &&
           (isnan(area[0]) || (x >= area[0] && y >= area[1] && x <= area[2] && y <= area[3]));
}

static json_t *list_objects(const Reading *reading, Error *error) {
    SceneryObjects all;
    if (!scenery_list(reading->snapshot->terrain, &all, error)) {
        return NULL;
    }
    json_t *page = json_array();
    json_t *next = json_null();
    int64_t last = 0;
    for (int i = 0; i < all.count && json_is_null(next); i++) {
        if (!passes(&reading->filter, &all.items[i])) {
            continue;
        }
        if ((int64_t)json_array_size(page) == reading->filter.limit) {
            next = json_integer(last);
        } else {
            json_array_append_new(page, object_to_json(&all.items[i]));
            last = all.items[i].id;
        }
    }
    free(all.items);
    return json_pack("{s:o, s:o}", "objects", page, "next", next);
}

typedef struct {
    SceneryObject record; // first, so that groups sort as objects do
    int objects;
    int64_t west, north, east, south;
} Group;

typedef struct {
    int64_t only; // an id; 0 for all
    Group *items;
    int count;
} Groups;

static bool note_group(void *context, const SceneryObject *object, Error *error) {
    (void)error;
    Groups *groups = context;
    if (scenery_is_group(object) && (!groups->only || groups->only == object->id)) {
        groups->items = memory_grow(groups->items, groups->count, sizeof(Group));
        groups->items[groups->count++] =
            (Group){*object, 0, INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    }
    return true;
}

static bool note_member(void *context, const SceneryObject *object, Error *error) {
    (void)error;
    const Groups *groups = context;
    Group *group = bsearch(&(SceneryObject){.id = object->group}, groups->items, groups->count,
                           sizeof *group, scenery_compare_ids);
    if (group && !scenery_is_group(object)) {
        group->objects++;
        group->west = object->x < group->west ? object->x : group->west;
        group->north = object->y < group->north ? object->y : group->north;
        group->east = object->x > group->east ? object->x : group->east;
        group->south = object->y > group->south ? object->y : group->south;
    }
    return true;
}

static json_t *area_of(const Group *group) {
    if (group->objects == 0) {
        return json_null();
    }
    return json_pack("[o, o, o, o]", json_from_double(scenery_metres(group->west)),
                     json_from_double(scenery_metres(group->north)),
                     json_from_double(scenery_metres(group->east)),
                     json_from_double(scenery_metres(group->south)));
}

static json_t *group_to_json(const Group *group) {
    const SceneryObject *record = &group->record;
    return json_pack("{s:I, s:o, s:o, s:i, s:o}", "id", (json_int_t)record->id, "recipe",
                     json_from_recipe(record->recipe), "moved",
                     position_to_json(record->x, record->y), "objects", group->objects, "area",
                     area_of(group));
}

static json_t *describe_groups(const Terrain *terrain, int64_t only, Error *error) {
    Groups groups = {.only = only};
    bool is_read = scenery_each(terrain, note_group, &groups, error);
    if (is_read && groups.count > 0) {
        qsort(groups.items, groups.count, sizeof(Group), scenery_compare_ids);
        is_read = scenery_each(terrain, note_member, &groups, error);
    }
    json_t *list = is_read ? json_array() : NULL;
    for (int i = 0; is_read && i < groups.count; i++) {
        json_array_append_new(list, group_to_json(&groups.items[i]));
    }
    free(groups.items);
    return list;
}

static json_t *list_groups(const Reading *reading, Error *error) {
    json_t *list = describe_groups(reading->snapshot->terrain, 0, error);
    return list ? json_pack("{s:o}", "groups", list) : NULL;
}

static json_t *read_one(const Reading *reading, Error *error) {
    int64_t id = reading->request->id;
    SceneryObject object;
    if (!scenery_find(reading->snapshot->terrain, id, &object, error)) {
        return NULL;
    }
    if (!object.id) {
        error_set(error, ERROR_NOT_FOUND, "the world has no object or group %" PRId64, id);
        return NULL;
    }
    if (!scenery_is_group(&object)) {
        return object_to_json(&object);
    }
    json_t *list = describe_groups(reading->snapshot->terrain, id, error);
    json_t *group = json_incref(json_array_get(list, 0));
    json_decref(list);
    return group;
}

static void run_reading(LaneWork *work) {
    Reading *reading = (Reading *)work;
    reading->answer = reading->read(reading, &reading->error);
}

static void on_read(LaneWork *work) {
    Reading *reading = (Reading *)work;
    snapshot_release(reading->snapshot);
    if (reading->answer) {
        request_answer(reading->request, 200, reading->answer);
    } else {
        request_refuse(reading->request, &reading->error);
    }
    free(reading);
}

static bool start(Request *request, Reading reading, const Param *params, Error *error) {
    if (!request_take_query(request, params, &reading.filter, error) ||
        !request_query_fields(request, no_params, request->input, error)) {
        return false;
    }
    reading.work = (LaneWork){.run = run_reading, .done = on_read};
    reading.request = request;
    reading.snapshot = snapshot_retain(room_snapshot(request->hold.room));
    request_add_to_lane(request, &request->api->views, memory_copy(&reading, sizeof reading));
    return true;
}

bool handle_list_scenery(Request *request, Error *error) {
    return start(request, (Reading){.read = list_objects}, filter_params, error);
}

bool handle_list_scenery_groups(Request *request, Error *error) {
    return start(request, (Reading){.read = list_groups}, no_params, error);
}

bool handle_read_scenery(Request *request, Error *error) {
    return start(request, (Reading){.read = read_one}, no_params, error);
}
