#include "server/api/request.h"

#include "common/base/memory.h"
#include "proto/params_json.h"
#include "server/api/allowance.h"
#include "server/api/flags.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const int error_statuses[ERROR_CODE_COUNT] = {
    [ERROR_INVALID] = 400,   [ERROR_UNAUTHORIZED] = 401, [ERROR_FORBIDDEN] = 403,
    [ERROR_NOT_FOUND] = 404, [ERROR_WRONG_METHOD] = 405, [ERROR_EXISTS] = 409,
    [ERROR_LOCKED] = 409,    [ERROR_BUSY] = 409,         [ERROR_OUT_OF_BOUNDS] = 409,
    [ERROR_NO_ROUTE] = 409,  [ERROR_CANCELLED] = 409,    [ERROR_LENGTH_REQUIRED] = 411,
    [ERROR_TOO_LARGE] = 413, [ERROR_TOO_MANY] = 429,     [ERROR_UNAVAILABLE] = 503,
};

int status_of_error(ErrorCode code) {
    return error_statuses[code] ? error_statuses[code] : 500;
}

json_t *error_body(const Error *error) {
    return json_pack("{s:o}", "error", json_from_error(error));
}

Request *request_new(void) {
    Request *request = memory_new(1, sizeof *request);
    request->query = json_object();
    request->upload = -1;
    request->file = -1;
    return request;
}

void request_free(Request *request) {
    if (request->is_pending) {
        progress_cancel(&request->progress);
        request->on_answer = request_free;
        request->on_verified = NULL;
        return;
    }
    hub_release(&request->hold);
    allowance_leave(request);
    if (request->upload >= 0) {
        close(request->upload);
    }
    if (request->file >= 0) {
        close(request->file);
    }
    buffer_free(&request->body);
    buffer_free(&request->bytes);
    json_decref(request->query);
    json_decref(request->input);
    json_decref(request->json);
    free(request);
}

void request_answer(Request *request, int status, json_t *json) {
    request->status = status;
    request->json = json;
    request->is_pending = false;
    hub_release(&request->hold);
    request->on_answer(request);
}

void request_refuse(Request *request, const Error *error) {
    Error closing;
    if (error->code == ERROR_CANCELLED && request->hold.evicted) {
        room_refuse_as_closing(&closing);
        error = &closing;
    }
    request_answer(request, status_of_error(error->code),
                   json_pack("{s:o}", "error", flags_word_error(request, error)));
}

void request_answer_file(Request *request, int file, const char *media_type,
                         const char *extension) {
    request->file = file;
    request->media_type = media_type;
    snprintf(request->file_name, sizeof request->file_name, "%s.%s", request->world, extension);
    request_answer(request, 200, NULL);
}

void request_answer_task(Request *request, int status, const RoomTask *task) {
    if (task->answer) {
        request_answer(request, status, json_incref(task->answer));
    } else {
        request_refuse(request, &task->error);
    }
}

void request_answer_bytes(Request *request, Buffer bytes, const char *media_type) {
    Error error;
    if (!allowance_take(request, bytes.size, &error)) {
        buffer_free(&bytes);
        request_refuse(request, &error);
        return;
    }
    request->bytes = bytes;
    request->media_type = media_type;
    request_answer(request, 200, NULL);
}

Digest request_link(const Request *request) {
    return request->is_verified ? request->caller.token : (Digest){0};
}

Author request_author(const Request *request) {
    Author author = caller_as_author(&request->caller, request->person, request->name);
    author.link = request_link(request);
    return author;
}

void request_add_to_lane(const Request *request, Lane *lane, LaneWork *work) {
    work->author = request_author(request);
    lane_add(lane, work);
}

static void on_task_done(RoomTask *task) {
    RequestTask *asked = (RequestTask *)task;
    request_answer_task(asked->request, asked->status ? asked->status : 200, task);
    json_decref(task->answer);
    free(asked);
}

void request_submit(Request *request, const RequestTask *task, size_t size) {
    RequestTask *kept = memory_copy(task, size);
    kept->request = request;
    kept->task.done = on_task_done;
    kept->task.author = request_author(request);
    if (kept->task.writes && strcmp(request->method, "POST") == 0) {
        kept->task.resend_key = request_resend_key(request);
    }
    room_submit(request->hold.room, &kept->task);
}

Digest request_resend_key(const Request *request) {
    if (!request->idempotency_key[0]) {
        return (Digest){0};
    }
    return digest_under(&request->caller.token, "call %s\n%s\n%s", request->path, request->person,
                        request->idempotency_key);
}

bool request_query_fields(const Request *request, const Param *params, json_t *fields,
                          Error *error) {
    const char *name;
    json_t *text;
    json_object_foreach(request->query, name, text) {
        const Param *param = params_find(params, name);
        if (!param) {
            return fail(error, ERROR_INVALID, "unknown option '%.60s'", name);
        }
        if (!param_set_from_text(param, json_string_value(text), fields, error)) {
            return false;
        }
    }
    return true;
}

bool request_take_query(Request *request, const Param *params, void *values, Error *error) {
    json_t *fields = json_object();
    bool read = true;
    for (const Param *param = params; read && param->name; param++) {
        const char *text = json_string_value(json_object_get(request->query, param->name));
        read = !text || param_set_from_text(param, text, fields, error);
        json_object_del(request->query, param->name);
    }
    read = read && params_from_json(params, fields, NULL, values, error);
    json_decref(fields);
    return read;
}
