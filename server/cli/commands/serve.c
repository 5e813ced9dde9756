#include "server/net/serve.h"
#include "proto/params_json.h"
#include "server/cli/command.h"

#include <stdlib.h>

#define DEFAULT_LISTEN "127.0.0.1:7420"

typedef struct {
    int log_level;
    double idle;
} Upkeep;

static const Param upkeep_params[] = {
    {PARAM(Upkeep, idle, PARAM_NUMBER), .unit = "s", .min = 0, .max = 1e6, .fallback = 300,
     .help = "A world that nobody uses is closed after this long; with 0, never"},
    {PARAM(Upkeep, log_level, PARAM_CHOICE), .choices = level_names, .fallback = LEVEL_INFO,
     .help = "How much is logged on stderr"},
    {0},
};

static Status run(const Invocation *invocation, Error *error) {
    const char *listen = json_string_value(json_object_get(invocation->options, "listen"));
    const char *token = getenv("KNOLL_TOKEN");
    Upkeep upkeep;
    if (!params_from_known(upkeep_params, invocation->options, &upkeep, error)) {
        return STATUS_USAGE;
    }
    ServeOptions options = {
        .folder = invocation->operand_count > 0 ? invocation->operands[0] : ".",
        .listen = listen ? listen : DEFAULT_LISTEN,
        .public_url = json_string_value(json_object_get(invocation->options, "public_url")),
        .token = token && *token ? token : NULL,
        .is_node = json_is_true(json_object_get(invocation->options, "cluster")),
        .metrics_token = getenv("KNOLL_METRICS_TOKEN"),
        .log_level = (Level)upkeep.log_level,
        .idle = upkeep.idle,
    };
    return serve(&options, error) ? STATUS_DONE : STATUS_FAILED;
}

static const Param params[] = {
    {.name = "listen",
     .type = PARAM_TEXT,
     .unit = "HOST:PORT",
     .help = "By default " DEFAULT_LISTEN "; port 0 picks a free one"},
    {.name = "public_url",
     .type = PARAM_TEXT,
     .unit = "URL",
     .help =
         "How others reach the server, such as https://terrain.example; needed beyond loopback"},
    {.name = "cluster",
     .type = PARAM_FLAG,
     .help = "As one node of several: makes no demo, and needs KNOLL_TOKEN"},
    {0},
};

const Command command_serve = {
    .name = "serve",
    .operands = "[DIR]",
    .summary = "Serves a folder's worlds, and prints the link to open",
    .details = "It serves every DIR/NAME.knoll until SIGTERM or Ctrl+C. DIR is the current\n"
               "folder by default, and gets a demo if it has no world. The server's token is\n"
               "KNOLL_TOKEN if that is set; otherwise each start makes one, and those made\n"
               "before stay good. Only their hashes are kept; delete DIR/.owner-hashes to void\n"
               "them all.\n",
    .params = params,
    .own_params = upkeep_params,
    .is_for_people_only = true,
    .run = run,
};
