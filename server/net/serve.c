#include "server/net/serve.h"

#include "common/base/memory.h"
#include "common/base/version.h"
#include "server/net/folder.h"
#include "server/net/listener.h"
#include "server/net/owner_tokens.h"
#include "server/net/web.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
    // libwebsockets keeps a table of this size.
    MAX_DESCRIPTORS = 65536,
    // After the last world has closed, for last answers and close frames to go out.
    GRACE_MS = 50,
};

static const int stop_signals[] = {SIGTERM, SIGINT};

typedef struct {
    const ServeOptions *options;
    uv_loop_t loop;
    Site site;
    Listener listener;
    OwnerTokens tokens;
    Api api;
    Web web;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    uv_timer_t wind_down;
    bool worlds_are_closed;
} Server;

static void check_wound_down(uv_timer_t *timer) {
    Server *server = timer->data;
    if (server->worlds_are_closed) {
        uv_close((uv_handle_t *)timer, NULL);
        web_stop(&server->web);
    }
    server->worlds_are_closed = hub_is_empty(server->api.hub);
}

// With the handlers gone, a second signal ends the process at once; that loses nothing either.
static void on_stop_signal(uv_signal_t *handle, int signal_number) {
    journal(LEVEL_INFO, "stopping on %s", signal_number == SIGINT ? "SIGINT" : "SIGTERM");
    Server *server = handle->data;
    for (int i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    }
    listener_stop(&server->listener);
    api_stop(&server->api);
    uv_timer_init(&server->loop, &server->wind_down);
    server->wind_down.data = server;
    uv_timer_start(&server->wind_down, check_wound_down, 0, GRACE_MS);
}

static void allow_many_connections(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max < MAX_DESCRIPTORS ? limit.rlim_max : MAX_DESCRIPTORS;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static void print_link(const Site *site, const char *folder, const json_t *worlds,
                       const char *token) {
    size_t count = json_array_size(worlds);
    const char *first = json_string_value(json_array_get(worlds, 0));
    bool is_direct = count == 1 && world_name_is_valid(first);
    Site own = *site;
    own.public_url[0] = '\0';
    char *url = site_url(&own, NULL);
    printf("Serving %zu world%s from %s. The owner's link:\n\n", count, count == 1 ? "" : "s",
           folder);
    // The journal is kept, and others may read it.
    const char *shown = journal_is_systemds(STDOUT_FILENO) ? "THE-SERVERS-TOKEN" : token;
    printf("  %s/%s%s#token=%s\n", url, is_direct ? "w/" : "", is_direct ? first : "", shown);
    if (site->public_url[0]) {
        printf("  %s/%s%s#token=%s\n", site->public_url, is_direct ? "w/" : "",
               is_direct ? first : "", shown);
    }
    printf("\nStop with Ctrl+C.\n");
    fflush(stdout);
    free(url);
    if (site_warning(site)) {
        journal(LEVEL_WARNING, "%s", site_warning(site));
    }
}

static void start_listening(Server *server) {
    server->listener.accepted = web_adopt;
    server->listener.context = &server->web;
    listener_start(&server->listener, &server->loop);
    for (int i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_stop_signal, stop_signals[i]);
    }
}

static bool run(Server *server, const char *folder, const json_t *worlds, Error *error) {
    const char *token = server->tokens.shown;
    int status = uv_loop_init(&server->loop);
    if (status != 0) {
        close(server->listener.socket);
        return fail(error, ERROR_UNAVAILABLE, "cannot start: %s", uv_strerror(status));
    }
    api_init(&server->api, &server->loop, hub_for_folder(&server->loop, folder),
             server->tokens.known);
    hub_close_when_idle(server->api.hub, server->options->idle);
    const char *metrics_token = server->options->metrics_token;
    if (metrics_token) {
        server->api.metrics_token = digest_of(metrics_token);
    }
    const char *const secrets[] = {token, metrics_token, NULL};
    journal_start(server->options->log_level, secrets);
    bool has_started = web_start(&server->web, &server->loop, &server->api, &server->site, error);
    if (has_started) {
        start_listening(server);
        journal(LEVEL_INFO, "knoll %s is listening on %s, port %d", KNOLL_VERSION,
                server->site.listen_host, server->site.port);
        print_link(&server->site, folder, worlds, token);
    } else {
        close(server->listener.socket);
        api_stop(&server->api);
        web_stop(&server->web);
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);
    web_stop(&server->web);
    api_destroy(&server->api);
    uv_loop_close(&server->loop);
    journal_stop();
    return has_started;
}

bool serve(const ServeOptions *options, Error *error) {
    Server server = {.options = options};
    allow_many_connections();
    if (!site_init(&server.site, options->listen, options->public_url, error)) {
        return false;
    }
    if (options->is_node && (!options->token || !options->public_url)) {
        return fail(error, ERROR_INVALID,
                    "--cluster needs KNOLL_TOKEN and --public-url, each the same on every node");
    }
    json_t *worlds = folder_prepare(options->folder, !options->is_node, error);
    bool has_served =
        worlds &&
        owner_tokens_load(&server.tokens, options->folder, options->token,
                          !journal_is_systemds(STDOUT_FILENO), error) &&
        listener_bind(&server.listener, server.site.listen_host, &server.site.port, error) &&
        run(&server, options->folder, worlds, error);
    json_decref(worlds);
    free(server.tokens.known.digests);
    return has_served;
}
