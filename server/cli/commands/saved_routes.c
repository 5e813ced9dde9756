// The commands for saved routes: routes, save-route and drop-route.
#include "common/route/route.h"
#include "server/cli/output.h"
#include "server/cli/route_parts.h"

#include <inttypes.h>

static void print_row(const json_t *saved) {
    const json_t *plan = json_object_get(saved, "plan");
    int64_t id = json_integer_at(saved, "id");
    const char *name = json_text_at(saved, "name");
    if (!json_is_object(plan)) {
        print_line("%3" PRId64 "  %s: %s", id, name,
                   json_text_at(json_object_get(saved, "error"), "message"));
        return;
    }
    char time[48];
    print_line("%3" PRId64 "  %s: %.1f m, %.1f m up, %s", id, name, json_number_at(plan, "length"),
               json_number_at(plan, "ascent"),
               format_walk(json_object_get(plan, "time_out"), time));
}

static Status list(const Invocation *invocation, Error *error) {
    if (json_object_size(invocation->options) > 0) {
        error_set(error, ERROR_INVALID, "those options are for one route: give its ID");
        return STATUS_USAGE;
    }
    Call call = {.method = "GET", .path = "/saved-routes"};
    json_t *answer = target_call_slowly(invocation->target, "Planning", &call, error);
    if (!answer) {
        return STATUS_FAILED;
    }
    const json_t *routes = json_object_get(answer, "routes");
    if (invocation->wants_json) {
        print_json(routes);
    } else if (json_array_size(routes) == 0) {
        print_line("No route has been saved");
    }
    for (size_t i = 0; !invocation->wants_json && i < json_array_size(routes); i++) {
        print_row(json_array_get(routes, i));
    }
    json_decref(answer);
    return STATUS_DONE;
}

static Status show(const Invocation *invocation, Error *error) {
    if (invocation->operand_count == 1) {
        return list(invocation, error);
    }
    char path[48];
    if (!route_path_of(invocation->operands[1], path, error)) {
        return STATUS_USAGE;
    }
    Call call = {.method = "GET", .path = path, .query = invocation->typed};
    return route_call_and_print(invocation, &call, invocation->typed, NULL, error);
}

static Status change(const Invocation *invocation, const Call *call, const char *done,
                     Error *error) {
    json_t *answer = target_call(invocation->target, call, error);
    if (!answer) {
        return STATUS_FAILED;
    }
    if (invocation->wants_json) {
        print_json(answer);
    } else {
        print_line("%s route %" PRId64, done, json_integer_at(answer, "id"));
    }
    json_decref(answer);
    return STATUS_DONE;
}

static Status save(const Invocation *invocation, Error *error) {
    json_t *options = invocation->options;
    char path[48] = "/saved-routes";
    bool replaces = json_object_get(options, "replace");
    if (replaces && !route_path_of(json_text_at(options, "replace"), path, error)) {
        return STATUS_USAGE;
    }
    json_object_del(options, "replace");
    Call call = {.method = replaces ? "PUT" : "POST", .path = path, .body = options};
    Status status = route_prepare_ground(invocation, error);
    return status == STATUS_DONE ? change(invocation, &call, "Saved", error) : status;
}

static Status drop(const Invocation *invocation, Error *error) {
    char path[48];
    if (!route_path_of(invocation->operands[1], path, error)) {
        return STATUS_USAGE;
    }
    return change(invocation, &(Call){.method = "DELETE", .path = path}, "Removed", error);
}

static const Param show_params[] = {LONLAT_FLAG, FILE_FLAGS, {0}};

const Command command_routes = {
    .name = "routes",
    .operands = "WORLD [ID]",
    .summary = "Lists the saved routes, or gives one, as the ground is now",
    .params = show_params,
    .access = ACCESS_READ,
    .run = show,
};

static const Param save_params[] = {
    GROUND_FLAGS,
    LONLAT_FLAG,
    {.name = "name", .type = PARAM_TEXT, .required = true, .help = "What to call it"},
    {.name = "replace", .type = PARAM_TEXT, .unit = "ID", .help = "A saved route to replace"},
    {0},
};

const Command command_save_route = {
    .name = "save-route",
    .operands = "WORLD",
    .summary = "Saves a route in the world, for everyone",
    .details = "The world keeps its points, options and zones, and plans it again after every\n"
               "edit. It may be saved while there is no way.\n",
    .params = route_params,
    .own_params = save_params,
    .access = ACCESS_WRITE,
    .run = save,
};

const Command command_drop_route = {
    .name = "drop-route",
    .operands = "WORLD ID",
    .summary = "Removes a saved route",
    .access = ACCESS_WRITE,
    .run = drop,
};
