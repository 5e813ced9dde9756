#include "proto/client/live.h"
#include "server/cli/command.h"
#include "server/cli/output.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double until; // a revision; INFINITY to go on for ever
    json_t *last; // the line printed last; or NULL
    bool is_done;
} Watch;

static void subscribe_to_all(void *context, LiveClient *client, const Grid *grid) {
    (void)context;
    // First, so that no frame has all the tiles and is complete without the scenery.
    live_client_follow_scenery(client);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        live_client_subscribe(client, (Layer)layer, 0, tiles_covering(grid_area(grid)));
    }
}

static void print_change(void *context, const Replica *replica) {
    Watch *watch = context;
    if (watch->is_done || !replica_is_complete(replica)) {
        return;
    }
    int64_t revision = replica_header(replica).revision;
    json_t *line = json_pack("{s:I, s:o}", "revision", (json_int_t)revision, "hash",
                             json_from_hash(terrain_hash(replica_terrain(replica, 0))));
    if (!json_equal(line, watch->last)) {
        print_json(line);
    }
    json_decref(watch->last);
    watch->last = line;
    watch->is_done = fflush(stdout) != 0 || (double)revision >= watch->until;
}

static void print_loss(void *context, const Error *cause) {
    const Watch *watch = context;
    if (!watch->is_done) {
        print_aside("knoll watch: %s; reconnecting", cause->message);
    }
}

static bool follow(const Address *address, Watch *watch, Error *error) {
    LiveOptions options = {.name = "knoll watch",
                           .context = watch,
                           .welcomed = subscribe_to_all,
                           .updated = print_change,
                           .lost = print_loss};
    LiveClient *client = live_client_open(address, &options, error);
    if (!client) {
        return false;
    }
    while (!watch->is_done && live_client_service(client, 1, error)) {
    }
    live_client_close(client);
    return watch->is_done;
}

static Status run(const Invocation *invocation, Error *error) {
    if (!address_is_meant(invocation->operands[0])) {
        error_set(error, ERROR_INVALID,
                  "only a served world can be watched: run `knoll serve`, and give its link");
        return STATUS_USAGE;
    }
    Address address;
    if (!address_parse(invocation->operands[0], getenv("KNOLL_TOKEN"), &address, error)) {
        return error->code == ERROR_INVALID ? STATUS_USAGE : STATUS_FAILED;
    }
    const json_t *until = json_object_get(invocation->options, "until");
    Watch watch = {.until = until ? json_number_value(until) : INFINITY};
    bool is_done = follow(&address, &watch, error);
    json_decref(watch.last);
    return is_done ? STATUS_DONE : STATUS_FAILED;
}

static const Param params[] = {
    {.name = "until",
     .type = PARAM_INTEGER,
     .fallback = NAN,
     .help = "Exit on reaching this revision, or a later one"},
    {0},
};

const Command command_watch = {
    .name = "watch",
    .operands = "WORLD",
    .summary = "Follows a served world, and prints a line at each change",
    .details = "It keeps its own copy of the terrain. Each line is JSON, {revision, hash}, and\n"
               "the hash is of that copy. A lost connection is made again.\n",
    .own_params = params,
    .run = run,
};
