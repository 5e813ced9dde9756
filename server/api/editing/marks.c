// Groups, region locks and checkpoints.
#include "server/api/endpoints.h"

#include "proto/params_json.h"
#include "server/room/world/selection.h"
#include "server/store/checkpoints.h"
#include "server/store/marks.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// Of each kind. Everyone who follows the history is sent them all.
enum {
    MAX_MARKS = 1000
};

typedef struct {
    RequestTask asked;
    char name[PARAM_TEXT_SIZE];
    double from[2], to[2];
} NewMark;

#define NAME_PARAM                                                                                 \
    { PARAM(NewMark, name, PARAM_TEXT), .most = NAME_SIZE - 1 }

static const Param name_params[] = {NAME_PARAM, {0}};

static const Param region_params[] = {
    NAME_PARAM,
    {PARAM(NewMark, from, PARAM_PAIR), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true},
    {PARAM(NewMark, to, PARAM_PAIR), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true},
    {0},
};

bool handle_marks(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200, json_incref(room_marks(request->hold.room)));
    return true;
}

// Ids only rise, so the one just made is the last of its kind.
static json_t *newest_mark(World *world, const char *kind) {
    world->changes.marks = true;
    json_t *marks = marks_load(world->store->db, world->grid);
    json_t *list = json_object_get(marks, kind);
    json_t *mark = json_incref(json_array_get(list, json_array_size(list) - 1));
    json_decref(marks);
    return mark;
}

static bool submit_new(Request *request, NewMark *mark, const char *kind, Error *error) {
    if (json_array_size(json_object_get(room_marks(request->hold.room), kind)) >= MAX_MARKS) {
        return fail(error, ERROR_TOO_MANY, "a world has at most %d %s; remove some first",
                    MAX_MARKS, kind);
    }
    mark->asked.status = 201;
    mark->asked.task.writes = true;
    request_submit(request, &mark->asked, sizeof *mark);
    return true;
}

static json_t *add_group(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    const NewMark *mark = (NewMark *)task;
    Selection selection;
    json_t *group = NULL;
    if (selection_from_json(mark->asked.request->input, &selection, error) &&
        selection_resolve(&selection, world, error)) {
        groups_add(world->store->db, mark->name, selection.ids, selection.count);
        for (int i = 0; i < selection.count; i++) {
            changes_add_entry(&world->changes, selection.ids[i]);
        }
        group = newest_mark(world, "groups");
    }
    free(selection.ids);
    return group;
}

bool handle_group(Request *request, Error *error) {
    NewMark mark = {.asked.task.run = add_group};
    return params_from_json(name_params, request->input, "ids", &mark, error) &&
           submit_new(request, &mark, "groups", error);
}

static json_t *add_region_lock(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    const NewMark *mark = (NewMark *)task;
    Rect samples = grid_samples_within(
        world->grid, fmin(mark->from[0], mark->to[0]), fmin(mark->from[1], mark->to[1]),
        fmax(mark->from[0], mark->to[0]), fmax(mark->from[1], mark->to[1]));
    if (rect_is_empty(samples)) {
        error_set(error, ERROR_INVALID,
                  "the rectangle from 'from' to 'to' holds no sample of the world");
        return NULL;
    }
    region_locks_add(world->store->db, mark->name, samples);
    world->changes.many_entries = true;
    return newest_mark(world, "locks");
}

bool handle_lock_region(Request *request, Error *error) {
    NewMark mark = {.asked.task.run = add_region_lock};
    return params_from_json(region_params, request->input, NULL, &mark, error) &&
           submit_new(request, &mark, "locks", error);
}

static json_t *add_checkpoint(RoomTask *task, World *world, Progress *progress, Error *error) {
    NewCheckpoint checkpoint = {
        .name = ((NewMark *)task)->name,
        .author = task->author.name,
        .revision = world->now.revision,
        .terrain = world->now.terrain,
    };
    bool is_added = checkpoint_add(world->store->db, checkpoint, progress, error);
    return is_added ? newest_mark(world, "checkpoints") : NULL;
}

bool handle_checkpoint(Request *request, Error *error) {
    NewMark mark = {
        .asked.task = {.run = add_checkpoint, .holds_world = true, .name = "checkpoint"}};
    return params_from_json(name_params, request->input, NULL, &mark, error) &&
           submit_new(request, &mark, "checkpoints", error);
}

typedef struct {
    RequestTask asked;
    const char *kind;
    bool (*remove)(Db *db, int64_t id);
    bool changes_entries;
} Removal;

static json_t *remove_mark(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    const Removal *removal = (Removal *)task;
    int64_t id = removal->asked.request->id;
    if (!removal->remove(world->store->db, id)) {
        error_set(error, ERROR_NOT_FOUND, "the world has no %s %" PRId64, removal->kind, id);
        return NULL;
    }
    world->changes.marks = true;
    world->changes.many_entries |= removal->changes_entries;
    return json_pack("{s:I}", "id", (json_int_t)id);
}

static bool submit_removal(Request *request, Removal removal) {
    removal.asked.task = (RoomTask){.run = remove_mark, .writes = true};
    request_submit(request, &removal.asked, sizeof removal);
    return true;
}

bool handle_ungroup(Request *request, Error *error) {
    (void)error;
    return submit_removal(
        request, (Removal){.kind = "group", .remove = groups_remove, .changes_entries = true});
}

bool handle_unlock_region(Request *request, Error *error) {
    (void)error;
    return submit_removal(
        request, (Removal){.kind = "lock", .remove = region_locks_remove, .changes_entries = true});
}

bool handle_remove_checkpoint(Request *request, Error *error) {
    (void)error;
    return submit_removal(request, (Removal){.kind = "checkpoint", .remove = checkpoint_remove});
}
