#include "server/api/editing/entries.h"

#include "common/base/encoding.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/api/endpoints.h"
#include "server/api/uploads.h"
#include "server/room/edit_task.h"

#include <string.h>
#include <unistd.h>

enum {
    MAX_LABEL_LENGTH = 32,
    MAX_PARSED_MEGABYTES = 1024,
    MAX_SECONDS = 120, // for which others may have to wait
};

typedef struct {
    LaneWork work;
    Request *request;
    int file;
    Grid grid;
    char label[MAX_LABEL_LENGTH + 1];
    EditTask *edit;
    Error error; // ERROR_NONE unless it is refused
} Submission;

static void submission_free(Submission *submission) {
    edit_task_free(submission->edit);
    close(submission->file);
    free(submission);
}

static void on_applied(RoomTask *task) {
    Submission *submission = ((EditTask *)task)->sender;
    request_answer_task(submission->request, 200, task);
    submission_free(submission);
}

static bool check_weight(const Buffer *text, Error *error) {
    return json_weigh(text->bytes, text->size) <= (size_t)MAX_PARSED_MEGABYTES << 20 ||
           fail(error, ERROR_TOO_LARGE,
                "reading this would take over %d MB of memory; send it as several entries",
                MAX_PARSED_MEGABYTES);
}

static void read_ops(LaneWork *work) {
    Submission *submission = (Submission *)work;
    Error error;
    Buffer text = {0};
    bool is_read = upload_read_back(submission->file, 0, &text, &error) &&
                   encoding_to_utf8(&text, &error) && check_weight(&text, &error);
    json_t *body = is_read ? json_parse(text.bytes, text.size, &error) : NULL;
    buffer_free(&text);
    if (!body || !edit_task_add_ops(submission->edit, &submission->grid, body, &error) ||
        !progress_check(&submission->request->progress, &error)) {
        submission->error = error;
    }
    json_decref(body);
}

static void on_read(LaneWork *work) {
    Submission *submission = (Submission *)work;
    if (submission->error.code == ERROR_NONE) {
        room_submit(submission->request->hold.room, &submission->edit->task);
    } else {
        request_refuse(submission->request, &submission->error);
        submission_free(submission);
    }
}

bool entry_submit_file(Request *request, int file, const char *label, Digest resend_key,
                       Error *error) {
    size_t length = strspn(label, "abcdefghijklmnopqrstuvwxyz_");
    if (label[length] || length > MAX_LABEL_LENGTH) {
        close(file);
        return fail(error, ERROR_INVALID, "'label' must be at most %d small letters and '_'",
                    MAX_LABEL_LENGTH);
    }
    Author author = request_author(request);
    Submission *submission = memory_new(1, sizeof *submission);
    *submission = (Submission){
        .work = {.run = read_ops, .done = on_read},
        .request = request,
        .file = file,
        .grid = *terrain_grid(room_snapshot(request->hold.room)->terrain),
        .edit = edit_task_new(EDIT_ENTRY, &author),
    };
    text_copy(submission->label, sizeof submission->label, label);
    EditTask *edit = submission->edit;
    edit->label = label[0] ? submission->label : NULL;
    edit->sender = submission;
    edit->most_seconds = request->is_local ? 0 : MAX_SECONDS;
    edit->task.done = on_applied;
    edit->task.resend_key = resend_key;
    request_add_to_lane(request, &request->api->views, &submission->work);
    return true;
}

typedef struct {
    char label[PARAM_TEXT_SIZE];
} Labelling;

static const Param query_params[] = {{PARAM(Labelling, label, PARAM_TEXT)}, {0}};

bool handle_entry(Request *request, Error *error) {
    Labelling labelling;
    if (!request_take_query(request, query_params, &labelling, error) ||
        !request_query_fields(request, no_params, request->input, error)) {
        return false;
    }
    int file = request->upload;
    request->upload = -1;
    return entry_submit_file(request, file, labelling.label, request_resend_key(request), error);
}
