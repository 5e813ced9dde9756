#include "common/route/route.h"
#include "server/cli/route_parts.h"

static Status run(const Invocation *invocation, Error *error) {
    json_t *options = invocation->options;
    const char *zones_file = json_text_at(invocation->typed, "zones");
    Call call = {.method = "POST", .path = "/routes", .body = options};
    Status status = route_prepare_ground(invocation, error);
    return status == STATUS_DONE
               ? route_call_and_print(invocation, &call, options, zones_file, error)
               : status;
}

static const Param own_params[] = {GROUND_FLAGS, LONLAT_FLAG, FILE_FLAGS, {0}};

const Command command_route = {
    .name = "route",
    .operands = "WORLD",
    .summary = "Finds the cheapest way between two points",
    .details = "A point is X,Y: metres east and south of the north-west sample; or LON,LAT with\n"
               "--lonlat. --json gives every sample on the way.\n",
    .params = route_params,
    .own_params = own_params,
    .access = ACCESS_READ,
    .run = run,
};
