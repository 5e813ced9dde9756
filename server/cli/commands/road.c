#include "common/road/design.h"
#include "proto/text/lines.h"
#include "server/cli/output.h"
#include "server/cli/route_parts.h"

#include <inttypes.h>
#include <math.h>

static json_t *load_json(const char *path, Error *error) {
    Buffer text = {0};
    json_t *json = NULL;
    LineReader start = {.text = &text};
    if (lines_load(path, &text, error) &&
        (lines_next(&start) || fail(error, ERROR_INVALID, "the route is empty"))) {
        json = json_parse(start.bytes, (size_t)(text.bytes + text.size - start.bytes), error);
    }
    buffer_free(&text);
    return json;
}

// To about a millimetre, which keeps the longest route within the size of a request.
static json_t *shortened(const json_t *number, bool is_degrees) {
    double per_unit = is_degrees ? 1e8 : 1e4;
    return json_is_number(number)
               ? json_from_double(round(json_number_value(number) * per_unit) / per_unit)
               : json_null();
}

// The file says whether it is in degrees.
static bool follow_route(json_t *brief, const char *path, Error *error) {
    json_t *route = load_json(path, error);
    const json_t *points = json_object_get(route, "path");
    bool is_degrees = json_is_true(json_object_get(route, "lonlat"));
    json_t *along = json_array();
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        json_array_append_new(along,
                              json_pack("[o, o]", shortened(json_array_get(point, 0), is_degrees),
                                        shortened(json_array_get(point, 1), is_degrees)));
    }
    json_object_set_new(brief, "lonlat", json_boolean(is_degrees));
    json_object_set_new(brief, "along", along);
    bool is_route =
        route && (json_is_array(points) || fail(error, ERROR_INVALID, "it has no path"));
    if (!is_route) {
        error_prefix(error, "--route takes what `knoll route --json` prints: ");
    }
    json_decref(route);
    return is_route;
}

static json_t *design_road(const Invocation *invocation, Error *error) {
    json_t *brief = json_object();
    for (const Param *param = road_brief_params; param->name; param++) {
        json_t *value = json_object_get(invocation->options, param->name);
        json_object_set(brief, param->name, value ? value : json_null());
    }
    bool is_degrees = json_is_true(json_object_get(invocation->options, "lonlat"));
    json_object_set_new(brief, "lonlat", json_boolean(is_degrees));
    const char *route = json_text_at(invocation->options, "route");
    Call call = {.method = "POST", .path = "/roads", .body = brief};
    json_t *design = !*route || follow_route(brief, route, error)
                         ? target_call_slowly(invocation->target, "Surveying", &call, error)
                         : NULL;
    json_decref(brief);
    return design;
}

// Adds the entry's `id` to the design.
static bool build_road(const Invocation *invocation, json_t *design, Error *error) {
    Call call = {.method = "POST",
                 .path = "/ops",
                 .body = json_object_get(design, "op"),
                 .author = invocation_author(invocation)};
    json_t *applied = target_call_slowly(invocation->target, "Building", &call, error);
    if (!applied) {
        return false;
    }
    json_object_update(design, applied);
    json_decref(applied);
    return true;
}

static void print_summary(const json_t *design) {
    print_line("Length    %.1f m, and %.3g m wide", json_number_at(design, "length"),
               json_number_at(json_object_get(design, "op"), "width"));
    print_line("Steepest  %.1f%%", json_number_at(design, "max_grade"));
    print_line("Cut       %.1f m3, at most %.2f m deep", json_number_at(design, "cut"),
               json_number_at(design, "deepest_cut"));
    print_line("Fill      %.1f m3, at most %.2f m high", json_number_at(design, "fill"),
               json_number_at(design, "highest_fill"));
    if (json_object_get(design, "id")) {
        print_line("Built as entry %" PRId64 "; revision %" PRId64, json_integer_at(design, "id"),
                   json_integer_at(design, "revision"));
    }
}

static Status run(const Invocation *invocation, Error *error) {
    const json_t *options = invocation->options;
    if (!json_object_get(options, "route") == !json_object_get(options, "through")) {
        error_set(error, ERROR_INVALID, "give either --route, or --through two or more times");
        return STATUS_USAGE;
    }
    json_t *design = design_road(invocation, error);
    bool is_dry_run = json_is_true(json_object_get(options, "dry_run"));
    print_notes(design);
    bool is_done = design && (is_dry_run || build_road(invocation, design, error));
    if (is_done && invocation->wants_json) {
        print_json(design);
    } else if (is_done) {
        print_summary(design);
    }
    json_decref(design);
    return is_done ? STATUS_DONE : STATUS_FAILED;
}

static const Param own_params[] = {
    {.name = "route",
     .type = PARAM_TEXT,
     .unit = "FILE",
     .help = "A file from `knoll route --json` to follow instead, or - for stdin"},
    LONLAT_FLAG,
    {.name = "dry_run", .type = PARAM_FLAG, .help = "Only give the figures, and build nothing"},
    AUTHOR_FLAG,
    {0},
};

const Command command_road = {
    .name = "road",
    .operands = "WORLD",
    .summary = "Builds a road or a river bed, along a curve or a route",
    .details = "It is one entry in the history. A point is X,Y, in metres; or LON,LAT with\n"
               "--lonlat.\n\n"
               "  knoll road w.knoll --through 40,60 --through 300,180 --through 420,500\n"
               "  knoll route w.knoll --from 40,60 --to 420,500 --max-grade 10 --json >r.json\n"
               "  knoll road w.knoll --route r.json --max-grade 10 --dry-run\n",
    .params = road_brief_params,
    .own_params = own_params,
    .implied = "along",
    .access = ACCESS_WRITE,
    .run = run,
};
