#include "tests/rigs/vr/served.h"

#include "common/base/text.h"
#include "proto/client/http.h"
#include "proto/client/live.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define TOKEN "token-for-tests-0123456789abcdef"
#define LOOPBACK "127.0.0.1:"

void rig_require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "rig: %s\n", what);
        abort();
    }
}

static int read_port(int from_server) {
    FILE *printed = fdopen(from_server, "r");
    char line[512];
    const char *found = NULL;
    while (!found && fgets(line, sizeof line, printed)) {
        found = strstr(line, LOOPBACK);
    }
    rig_require(found, "the server printed no link");
    fclose(printed);
    return (int)strtol(found + strlen(LOOPBACK), NULL, 10);
}

// With one small world, so that the server need not make its demo.
static void make_folder(Served *served, const char *program) {
    text_copy(served->folder, sizeof served->folder, "/tmp/knoll-vr-XXXXXX");
    rig_require(mkdtemp(served->folder), "cannot make a folder");
    char *path = text_format("%s/small.knoll", served->folder);
    pid_t pid = fork();
    if (pid == 0) {
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        execl(program, program, "new", path, "--size", "65x65", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    rig_require(pid > 0 && waitpid(pid, &status, 0) == pid && status == 0, "cannot make a world");
    free(path);
}

void served_start(Served *served) {
    const char *build = getenv("BUILD");
    char *program = text_format("%s/%s", build ? build : "build", served->program);
    if (!*served->folder) {
        make_folder(served, program);
    }
    char *listen = text_format(LOOPBACK "%d", served->port);
    int ends[2];
    rig_require(pipe(ends) == 0, "cannot make a pipe");
    served->pid = fork();
    rig_require(served->pid >= 0, "cannot start the server");
    if (served->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDOUT_FILENO);
        execle(program, program, "serve", served->folder, "--listen", listen, "--log-level",
               "warning", (char *)NULL, (char *[]){"KNOLL_TOKEN=" TOKEN, NULL});
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    served->port = read_port(ends[0]);
    free(program);
    free(listen);
}

void served_stop(Served *served) {
    int status;
    kill(served->pid, SIGTERM);
    rig_require(waitpid(served->pid, &status, 0) == served->pid && status == 0,
                "the server did not stop cleanly");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void served_remove(Served *served) {
    served_stop(served);
    nftw(served->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

Address served_address(const Served *served) {
    char *link = text_format("http://" LOOPBACK "%d/w/%s", served->port, served->world);
    Address address;
    Error error;
    rig_require(address_parse(link, TOKEN, &address, &error), error.message);
    free(link);
    return address;
}

static json_t *parse_literal(const char *literal) {
    char *text = text_format("%s", literal);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Error error;
    json_t *json = json_parse(text, strlen(text), &error);
    rig_require(json, error.message);
    free(text);
    return json;
}

const json_t *served_call(const Served *served, const char *method, const char *path,
                          const char *body) {
    static json_t *answer;
    Address address = served_address(served);
    Error error;
    HttpClient *client = http_client_open(&address, &error);
    rig_require(client, error.message);
    json_t *json = body ? parse_literal(body) : NULL;
    Call call = {.method = method, .path = path, .body = json, .author = "Desk"};
    json_decref(answer);
    answer = http_client_call(client, &call, NULL, &error);
    rig_require(answer, error.message);
    json_decref(json);
    http_client_close(client);
    return answer;
}

static void subscribe_to_all(void *context, LiveClient *client, const Grid *grid) {
    (void)context;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        live_client_subscribe(client, (Layer)layer, 0, tiles_covering(grid_area(grid)));
    }
}

static void keep_if_complete(void *context, const Replica *replica) {
    Terrain **terrain = context;
    if (!*terrain && replica_is_complete(replica)) {
        *terrain = terrain_copy(replica_terrain(replica, 0));
    }
}

Terrain *served_terrain(const Served *served) {
    Terrain *terrain = NULL;
    Address address = served_address(served);
    LiveOptions options = {
        .context = &terrain, .welcomed = subscribe_to_all, .updated = keep_if_complete};
    Error error;
    LiveClient *client = live_client_open(&address, &options, &error);
    rig_require(client, error.message);
    while (!terrain) {
        rig_require(live_client_service(client, 1, &error), error.message);
    }
    live_client_close(client);
    return terrain;
}
