#include "server/room/edit_task.h"

#include "common/base/memory.h"
#include "common/ops/outline.h"
#include "proto/op_json.h"
#include "proto/params_json.h"
#include "server/room/world/floors.h"
#include "server/room/world/referee.h"
#include "server/room/world/steps.h"

enum {
    // After this long, a batch ends as soon as someone else is waiting.
    BATCH_TURN_SECONDS = 1
};

static bool may_go_on(const EditTask *edit, int64_t started, Error *error) {
    return microseconds_worked() - started < BATCH_TURN_SECONDS * INT64_C(1000000) ||
           !room_has_others_waiting(&edit->task) ||
           fail(error, ERROR_TOO_MANY, "others are waiting their turn; send the rest again");
}

static json_t *run_batch(EditTask *edit, World *world, Progress *progress) {
    json_t *applied = json_array();
    json_t *refusal = json_null();
    int64_t started = microseconds_worked();
    for (int i = 0; i < edit->op_count && json_is_null(refusal); i++) {
        Error error;
        progress_narrow(progress, (double)i / edit->op_count, (i + 1.0) / edit->op_count);
        json_t *answer = may_go_on(edit, started, &error)
                             ? world_step(world, &edit->task.author, &edit->stroke, &edit->ops[i],
                                          progress, &error)
                             : NULL;
        // What it has fetched may be large.
        op_free(&edit->ops[i]);
        if (answer) {
            json_array_append_new(applied, answer);
        } else {
            refusal = json_from_error(&error);
        }
    }
    return json_pack("{s:o, s:o}", "applied", applied, "error", refusal);
}

static json_t *run_flip(EditTask *edit, World *world, Progress *progress, Error *error) {
    static const TaskTurn turns[] = {
        [FLIP_DONE] = TASK_FINISHED, [FLIP_BACKGROUND] = TASK_BACKGROUND, [FLIP_WAIT] = TASK_WAIT};
    Ruling ruling;
    if (!referee_admit(world, NULL, &ruling, error)) {
        return NULL;
    }
    int64_t revision = world->now.revision;
    json_t *answer;
    edit->flipping.progress = progress;
    edit->task.turn = turns[flipping_attempt(&edit->flipping, world, &answer, error)];
    if (world->now.revision != revision &&
        !referee_record(world, &ruling, edit->task.name, NULL, error)) {
        json_decref(answer);
        return NULL;
    }
    return answer;
}

static json_t *set_floor(const EditTask *edit, World *world, Error *error) {
    json_t *floor = world_set_floor(world, json_text_at(edit->floor, "id"),
                                    json_object_get(edit->floor, "floor"), error);
    return floor ? json_pack("{s:o, s:I}", "floor", floor, "revision",
                             (json_int_t)world->now.revision)
                 : NULL;
}

static json_t *run(RoomTask *task, World *world, Progress *progress, Error *error) {
    EditTask *edit = (EditTask *)task;
    switch (edit->kind) {
    case EDIT_STEP:
        return world_step(world, &task->author, &edit->stroke, edit->ops, progress, error);
    case EDIT_BATCH:
        return run_batch(edit, world, progress);
    case EDIT_ENTRY:
        progress_limit(progress, task->holds_world ? 0 : edit->most_seconds);
        return world_entry(world, &task->author, edit->label, edit->ops, edit->op_count, progress,
                           error);
    case EDIT_END_STROKE:
        log_close_stroke(world->store->db, &edit->stroke);
        return json_pack("{s:I}", "revision", (json_int_t)world->now.revision);
    case EDIT_UNDO:
    case EDIT_REDO:
        return run_flip(edit, world, progress, error);
    case EDIT_SET_FLOOR:
        return set_floor(edit, world, error);
    case EDIT_LOCK:
    case EDIT_UNLOCK:
        break;
    }
    return selection_lock(&edit->flipping.selection, world, edit->kind == EDIT_LOCK, error);
}

static void background(RoomTask *task, Progress *progress) {
    flipping_advance(&((EditTask *)task)->flipping, progress);
}

static void tidy(RoomTask *task, World *world) {
    flipping_end(&((EditTask *)task)->flipping, world);
}

EditTask *edit_task_new(EditKind kind, const Author *author) {
    EditTask *edit = memory_new(1, sizeof *edit);
    edit->task = (RoomTask){
        .run = run,
        .background = background,
        .tidy = tidy,
        .writes = true,
        .always_waits = kind == EDIT_END_STROKE || kind == EDIT_SET_FLOOR,
        .name = kind == EDIT_REDO ? "redo" : "undo",
        .author = *author,
    };
    edit->kind = kind;
    edit->flipping = (Flipping){.author = *author, .active = kind == EDIT_REDO};
    return edit;
}

static bool add_op(EditTask *edit, const Grid *grid, const json_t *json, Error *error) {
    Op op;
    if (!op_from_json(json, OP_NEWEST, grid, &op, error)) {
        return false;
    }
    if (op_is_whole_world(&op, grid)) {
        edit->task.holds_world = true;
        edit->task.name = op.type->name;
    }
    edit->ops = memory_grow(edit->ops, edit->op_count, sizeof op);
    edit->ops[edit->op_count++] = op;
    return true;
}

bool edit_task_add_op(EditTask *edit, const Room *room, const json_t *json, Error *error) {
    return add_op(edit, terrain_grid(room_snapshot(room)->terrain), json, error);
}

bool edit_task_add_ops(EditTask *edit, const Grid *grid, const json_t *body, Error *error) {
    const json_t *ops = json_object_get(body, "ops");
    if (!params_from_json(no_params, body, "ops", NULL, error)) {
        return false;
    }
    if (!json_is_array(ops)) {
        return fail(error, ERROR_INVALID, "'ops' must be a list of operations");
    }
    for (size_t i = 0; i < json_array_size(ops); i++) {
        if (!add_op(edit, grid, json_array_get(ops, i), error)) {
            error_prefix(error, "operation %zu: ", i + 1);
            return false;
        }
    }
    return true;
}

void edit_task_free(EditTask *edit) {
    for (int i = 0; i < edit->op_count; i++) {
        op_free(&edit->ops[i]);
    }
    free(edit->ops);
    free(edit->flipping.selection.ids);
    json_decref(edit->floor);
    json_decref(edit->task.answer);
    free(edit);
}
