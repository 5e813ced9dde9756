// Operations, and undoing and locking entries.
#include "server/api/endpoints.h"

#include "proto/op_json.h"
#include "proto/params_json.h"
#include "server/room/edit_task.h"

bool handle_describe_ops(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200,
                   json_pack("{s:o, s:o}", "ops", ops_describe(), "presets", presets_describe()));
    return true;
}

static void on_edited(RoomTask *task) {
    EditTask *edit = (EditTask *)task;
    request_answer_task(edit->sender, 200, task);
    edit_task_free(edit);
}

static EditTask *edit_for(Request *request, EditKind kind) {
    Author author = request_author(request);
    EditTask *edit = edit_task_new(kind, &author);
    edit->task.done = on_edited;
    edit->task.resend_key = request_resend_key(request);
    edit->sender = request;
    return edit;
}

static bool submit_if(bool is_valid, Request *request, EditTask *edit) {
    if (is_valid) {
        room_submit(request->hold.room, &edit->task);
    } else {
        edit_task_free(edit);
    }
    return is_valid;
}

bool handle_op(Request *request, Error *error) {
    EditTask *edit = edit_for(request, EDIT_STEP);
    return submit_if(edit_task_add_op(edit, request->hold.room, request->input, error), request,
                     edit);
}

bool handle_batch(Request *request, Error *error) {
    EditTask *edit = edit_for(request, EDIT_BATCH);
    const Grid *grid = terrain_grid(room_snapshot(request->hold.room)->terrain);
    return submit_if(edit_task_add_ops(edit, grid, request->input, error), request, edit);
}

// For the entry in the path, if there is one; else for those in the body.
static bool edit_entries(Request *request, EditKind kind, Error *error) {
    EditTask *edit = edit_for(request, kind);
    Selection *selection = &edit->flipping.selection;
    if (request->id) {
        *selection = selection_of_one(request->id);
    }
    const char *field = json_object_get(request->input, "group") ? "group" : "ids";
    bool is_valid =
        (request->id || selection_from_json(request->input, selection, error)) &&
        params_from_json(no_params, request->input, request->id ? NULL : field, NULL, error);
    return submit_if(is_valid, request, edit);
}

bool handle_undo(Request *request, Error *error) {
    return edit_entries(request, EDIT_UNDO, error);
}

bool handle_redo(Request *request, Error *error) {
    return edit_entries(request, EDIT_REDO, error);
}

bool handle_lock(Request *request, Error *error) {
    return edit_entries(request, EDIT_LOCK, error);
}

bool handle_unlock(Request *request, Error *error) {
    return edit_entries(request, EDIT_UNLOCK, error);
}

bool handle_cancel_work(Request *request, Error *error) {
    Cancellation cancellation;
    Author author = request_author(request);
    if (!params_from_json(cancellation_params, request->input, NULL, &cancellation, error) ||
        !caller_cancel(&request->caller, &author, request->hold.room, &cancellation, error)) {
        return false;
    }
    request_answer(request, 200, json_pack("{s:b}", "cancelled", cancellation.was_running));
    return true;
}
