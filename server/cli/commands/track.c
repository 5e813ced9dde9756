#include "common/route/cost.h"
#include "server/cli/route_parts.h"

static Status run(const Invocation *invocation, Error *error) {
    const char *path = invocation->operands[1];
    json_t *query = invocation->typed;
    Call call = {.method = "POST", .path = "/tracks", .query = query};
    call.upload = target_open_upload(invocation->target, path, query, error);
    if (!call.upload) {
        return STATUS_FAILED;
    }
    json_object_del(query, "filename");
    Status status = route_call_and_print(invocation, &call, query, path, error);
    fclose(call.upload);
    return status;
}

static const Param params[] = {
    {.name = "cost",
     .type = PARAM_CHOICE,
     .choices = cost_names,
     .fallback = COST_TOBLER,
     .help = "The model that gives its cost and its times"},
    LONLAT_FLAG,
    FILE_FLAGS,
    {0},
};

const Command command_track = {
    .name = "track",
    .operands = "WORLD FILE",
    .summary = "Lays a GPX track on the ground, and measures it",
    .details = "FILE is GPX, or GeoJSON with a LineString. Its own heights are ignored.\n",
    .params = params,
    .access = ACCESS_READ,
    .run = run,
};
