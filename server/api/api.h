// The API, apart from any network: it matches a request to an endpoint, checks access, opens the
// world and calls the handler. On the loop's thread.
#pragma once

#include "server/api/request.h"
#include "server/jobs/lane.h"
#include "server/jobs/mesh_cache.h"
#include "server/jobs/queue.h"

struct Api {
    Hub *hub;
    JobQueue *jobs;
    Lane routes;
    Lane viewers_routes; // so that no number of viewers keeps an editor waiting
    Lane saved_routes;
    Lane views;
    Lane listings;
    Lane meshes; // one at a time, and it alone uses the cache
    MeshCache *mesh_cache;
    LIST_HEAD(, Request) counted; // against their links' allowances
    ServerTokens server_tokens;
    Digest metrics_token; // it opens /metrics alone; not set if there is none
    int64_t start_time;   // as log_time() gives it
};

// Takes over the hub, and borrows the tokens.
void api_init(Api *api, uv_loop_t *loop, Hub *hub, ServerTokens server_tokens);

// Cancels all work and closes every world. Destroy it once the loop has run out of work.
void api_stop(Api *api);
void api_destroy(Api *api);

bool api_check_world_name(const char *name, Error *error);

// Checks what can be checked before the body has come.
bool api_admit(Api *api, Request *request, Error *error);

// If an admitted request's body is a file, to go in `upload`, the most that it may be; 0 for JSON.
int api_upload_megabytes(const Request *request);

// Checks an admitted request's token while its body comes, so that a stranger's is not kept. The
// verdict comes once, perhaps before this returns, unless the request is dispatched or freed first.
void api_vet(Request *request, int64_t body_size,
             void (*on_vetted)(Request *request, const Error *refusal_or_null));

// For an admitted request. Its `on_answer` is called once, perhaps before this returns.
void api_dispatch(Request *request);

// Whether a path under /api/v1 is a world's socket, and which.
bool api_is_socket_path(const char *path, char world[NAME_SIZE]);
