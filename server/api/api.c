#include "server/api/api.h"

#include "common/base/text.h"
#include "server/api/allowance.h"
#include "server/api/endpoints.h"

#include <string.h>

enum {
    ROUTES_AT_ONCE = 3, // of viewers, and as many of everyone else
    VIEWS_AT_ONCE = 3,
    MESH_CACHE_MEGABYTES = 64,
    INVITED_UPLOAD_MEGABYTES = 256,
    STRANGERS_BODY_KILOBYTES = 16,
};

void api_init(Api *api, uv_loop_t *loop, Hub *hub, ServerTokens server_tokens) {
    lanes_reserve_threads();
    // A peer or a child that has gone, and a file too large, are to be errors and not deaths.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    *api = (Api){.hub = hub, .jobs = job_queue_new(loop, hub), .server_tokens = server_tokens};
    api->start_time = log_time();
    lane_init(&api->routes, loop, ROUTES_AT_ONCE);
    lane_init(&api->viewers_routes, loop, ROUTES_AT_ONCE);
    lane_init(&api->saved_routes, loop, 1);
    lane_init(&api->views, loop, VIEWS_AT_ONCE);
    lane_init(&api->listings, loop, 1);
    lane_init(&api->meshes, loop, 1);
    api->mesh_cache = mesh_cache_new((size_t)MESH_CACHE_MEGABYTES << 20);
}

void api_stop(Api *api) {
    job_queue_stop(api->jobs);
    hub_stop(api->hub);
}

void api_destroy(Api *api) {
    job_queue_free(api->jobs);
    hub_free(api->hub);
    mesh_cache_free(api->mesh_cache);
}

typedef struct {
    char world[HEADER_SIZE];
    char key[HEADER_SIZE];
    int64_t id;
} PathValues;

static bool matches(const char *pattern, const char *path, PathValues *values) {
    for (; *pattern; pattern++) {
        if (!strchr("*#$", *pattern)) {
            if (*path++ != *pattern) {
                return false;
            }
            continue;
        }
        size_t length = strcspn(path, "/");
        if (length == 0 || length >= HEADER_SIZE) {
            return false;
        }
        text_copy(*pattern == '*' ? values->world : values->key, length + 1, path);
        if (*pattern == '#' && (!text_to_count(values->key, &values->id) || values->id == 0)) {
            return false;
        }
        path += length;
    }
    return *path == '\0';
}

bool api_is_socket_path(const char *path, char world[NAME_SIZE]) {
    PathValues values = {0};
    bool is_socket = matches(SOCKET_PATTERN, path, &values) && world_name_is_valid(values.world);
    text_copy(world, NAME_SIZE, values.world);
    return is_socket;
}

static bool find_endpoint(Request *request, PathValues *values, Error *error) {
    const char *other_method = NULL;
    for (const Endpoint *endpoint = endpoints; endpoint->method; endpoint++) {
        *values = (PathValues){0};
        if (matches(endpoint->pattern, request->path, values)) {
            if (strcmp(endpoint->method, request->method) == 0) {
                request->endpoint = endpoint;
                return true;
            }
            other_method = endpoint->method;
        }
    }
    if (other_method) {
        return fail(error, ERROR_WRONG_METHOD, "this route does not take %s; try %s",
                    request->method, other_method);
    }
    return fail(error, ERROR_NOT_FOUND, "the API has no route %s", request->path);
}

static bool note_verified(Request *request, Error *error) {
    request->is_verified = true;
    return !request->on_verified || request->on_verified(request, error);
}

static bool identify(Request *request, Error *error) {
    if (request->is_local) {
        request->caller = caller_local();
        return true;
    }
    return caller_identify(&request->caller, request->token, &request->api->server_tokens, error);
}

bool api_check_world_name(const char *name, Error *error) {
    return world_name_is_valid(name) ||
           fail(error, ERROR_INVALID,
                "a world's name is 1 to 64 letters, digits, '-', '_' and '.', and does not "
                "begin with '.'");
}

bool api_admit(Api *api, Request *request, Error *error) {
    request->api = api;
    PathValues values;
    if (!find_endpoint(request, &values, error)) {
        return false;
    }
    Scope scope = request->endpoint->scope;
    if (scope != SCOPE_PUBLIC && !identify(request, error)) {
        return false;
    }
    // An invite is good for its own world alone, so for making one it is no valid token.
    if (scope == SCOPE_SERVER && !request->caller.is_server) {
        return fail(error, ERROR_UNAUTHORIZED,
                    "only the server's own token can make worlds, or give them up");
    }
    if (values.world[0] && !api_check_world_name(values.world, error)) {
        return false;
    }
    text_copy(request->world, sizeof request->world, values.world);
    if (!request->label[0]) {
        text_copy(request->label, sizeof request->label, values.world);
    }
    request->id = values.id;
    text_copy(request->key, sizeof request->key, values.key);
    return !request->caller.is_server || note_verified(request, error);
}

int api_upload_megabytes(const Request *request) {
    int most = request->endpoint->upload_megabytes;
    return request->caller.is_server ? most : int_min(most, INVITED_UPLOAD_MEGABYTES);
}

static bool parse_body(Request *request, Error *error) {
    const Buffer *body = &request->body;
    // Windows programs put a byte order mark first.
    size_t skipped = body->size >= 3 && memcmp(body->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!allowance_take(request, json_weigh(body->bytes, body->size), error)) {
        return false;
    }
    request->input =
        body->size ? json_parse(body->bytes + skipped, body->size - skipped, error) : json_object();
    buffer_free(&request->body);
    return request->input != NULL;
}

static void run_handler(Request *request) {
    Error error;
    bool is_public = request->endpoint->scope == SCOPE_PUBLIC;
    if (!(is_public || allowance_enter(request, &error)) || !parse_body(request, &error) ||
        !request->endpoint->handler(request, &error)) {
        request_refuse(request, &error);
    }
}

static void on_evict(Hold *hold) {
    Request *request = hold->context;
    progress_cancel(&request->progress);
}

static bool check_role(Request *request, const Error *failure, Error *error) {
    return caller_enter(&request->caller, request->hold.room, failure, request->label, error) &&
           caller_may(&request->caller, request->endpoint->role, error) &&
           note_verified(request, error);
}

static void on_world_ready(Hold *hold, const Error *failure) {
    Request *request = hold->context;
    Error error;
    if (check_role(request, failure, &error)) {
        run_handler(request);
    } else {
        request_refuse(request, &error);
    }
}

static void hold_world(Request *request, void (*ready)(Hold *hold, const Error *failure)) {
    request->hold = (Hold){.ready = ready,
                           .evict = on_evict,
                           .context = request,
                           .token = caller_invite_token(&request->caller),
                           .is_brief = request->endpoint->is_brief};
    hub_hold(request->api->hub, request->world, &request->hold);
}

// The world is let go again, since a body may take hours to come.
static void on_ready_to_vet(Hold *hold, const Error *failure) {
    Request *request = hold->context;
    Error error;
    bool may_send = check_role(request, failure, &error) && allowance_enter(request, &error);
    hub_release(hold);
    request->on_vetted(request, may_send ? NULL : &error);
}

void api_vet(Request *request, int64_t body_size,
             void (*on_vetted)(Request *request, const Error *refusal_or_null)) {
    Scope scope = request->endpoint->scope;
    if (request->caller.is_server || body_size <= (int64_t)STRANGERS_BODY_KILOBYTES << 10) {
        on_vetted(request, NULL);
    } else if (scope == SCOPE_WORLD || scope == SCOPE_JOB) {
        request->on_vetted = on_vetted;
        hold_world(request, on_ready_to_vet);
    } else {
        Error error;
        error_set(&error, ERROR_TOO_LARGE, "this route takes a body of at most %d KB",
                  STRANGERS_BODY_KILOBYTES);
        on_vetted(request, &error);
    }
}

void api_dispatch(Request *request) {
    hub_release(&request->hold);
    request->is_pending = true;
    Scope scope = request->endpoint->scope;
    if (scope == SCOPE_WORLD || (scope == SCOPE_JOB && !request->caller.is_server)) {
        hold_world(request, on_world_ready);
    } else {
        run_handler(request);
    }
}
