#include "server/api/local.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/api/api.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    COPY_BYTES = 1 << 16
};

struct LocalApi {
    uv_loop_t loop;
    Api api;
    char label[HEADER_SIZE];
};

LocalApi *local_open(const char *path, bool read_only, Error *error) {
    LocalApi *local = memory_new(1, sizeof *local);
    int status = uv_loop_init(&local->loop);
    if (status != 0) {
        free(local);
        error_set(error, ERROR_UNAVAILABLE, "cannot start: %s", uv_strerror(status));
        return NULL;
    }
    api_init(&local->api, &local->loop, hub_for_file(&local->loop, path, read_only),
             (ServerTokens){0});
    const char *slash = strrchr(path, '/');
    text_copy(local->label, sizeof local->label, slash ? slash + 1 : path);
    if (text_ends_with(local->label, WORLD_EXTENSION)) {
        local->label[strlen(local->label) - strlen(WORLD_EXTENSION)] = '\0';
    }
    return local;
}

static void on_answer(Request *request) {
    LocalApi *local = request->carrier;
    uv_stop(&local->loop);
}

static Request *request_for(LocalApi *local, const Call *call) {
    Request *request = request_new();
    request->is_local = true;
    request->prefers_flags = true;
    request->on_answer = on_answer;
    request->carrier = local;
    text_copy(request->method, sizeof request->method, call->method);
    snprintf(request->path, sizeof request->path, "/worlds/file%s", call->path);
    text_copy(request->label, sizeof request->label, local->label);
    text_copy(request->name, sizeof request->name, call->author ? call->author : "");
    json_object_update(request->query, (json_t *)call->query);
    if (call->body) {
        json_append_to(&request->body, call->body);
    }
    if (call->upload) {
        request->upload = fcntl(fileno(call->upload), F_DUPFD_CLOEXEC, 0);
    }
    return request;
}

static bool copy_file(int source, FILE *target, Error *error) {
    char bytes[COPY_BYTES];
    off_t offset = 0;
    ssize_t count;
    while ((count = pread(source, bytes, sizeof bytes, offset)) > 0 &&
           fwrite(bytes, count, 1, target) == 1) {
        offset += count;
    }
    return (count == 0 && fflush(target) == 0) ||
           fail(error, ERROR_STORAGE, "the file cannot be written: %s", strerror(errno));
}

static bool copy_bytes(const Buffer *source, FILE *target, Error *error) {
    return (fwrite(source->bytes, 1, source->size, target) == source->size &&
            fflush(target) == 0) ||
           fail(error, ERROR_STORAGE, "the file cannot be written: %s", strerror(errno));
}

static json_t *answer_of(const Request *request, const Call *call, Error *error) {
    if (request->status >= 400) {
        json_to_error(json_object_get(request->json, "error"), error);
        return NULL;
    }
    if (request->json) {
        return json_incref(request->json);
    }
    bool is_copied = request->file >= 0 ? copy_file(request->file, call->download, error)
                                        : copy_bytes(&request->bytes, call->download, error);
    return is_copied ? json_null() : NULL;
}

json_t *local_call(LocalApi *local, const Call *call, Error *error) {
    // What jobs have done since the last call.
    uv_run(&local->loop, UV_RUN_NOWAIT);
    Request *request = request_for(local, call);
    json_t *answer = NULL;
    if (api_admit(&local->api, request, error)) {
        api_dispatch(request);
        // Also once for an answer that came at once, which uses up its uv_stop().
        do {
            uv_run(&local->loop, UV_RUN_DEFAULT);
        } while (request->is_pending);
        answer = answer_of(request, call, error);
    }
    request_free(request);
    // A job that this call has queued starts now.
    uv_run(&local->loop, UV_RUN_NOWAIT);
    return answer;
}

void local_close(LocalApi *local) {
    api_stop(&local->api);
    uv_run(&local->loop, UV_RUN_DEFAULT);
    api_destroy(&local->api);
    uv_loop_close(&local->loop);
    free(local);
}
