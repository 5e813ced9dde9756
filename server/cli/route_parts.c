#include "server/cli/route_parts.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/files/draft.h"
#include "proto/files/path.h"
#include "proto/params_json.h"
#include "server/cli/output.h"
#include "server/cli/work.h"
#include "server/formats/routes/route_file.h"

#include <inttypes.h>
#include <string.h>

static bool add_factor(char *item, json_t *factors, Error *error) {
    item += strspn(item, " ");
    char *equals = strchr(item, '=');
    if (!equals) {
        return fail(error, ERROR_INVALID,
                    "--factors takes a list such as mud=3,gravel=0.8, and '%.60s' has no '='",
                    item);
    }
    item[strcspn(item, " =")] = '\0';
    return param_set_from_text(&(Param){.name = item, .type = PARAM_NUMBER}, equals + 1, factors,
                               error);
}

static bool parse_factors(json_t *options, Error *error) {
    char *list = text_format("%s", json_text_at(options, "factors"));
    json_t *factors = json_object();
    bool is_parsed = true;
    for (char *rest = *list ? list : NULL; is_parsed && rest;) {
        is_parsed = add_factor(strsep(&rest, ","), factors, error);
    }
    json_object_set_new(options, "factors", factors);
    free(list);
    return is_parsed;
}

static bool load_zones(Target *target, json_t *options, Error *error) {
    const char *path = json_text_at(options, "zones");
    json_t *query = json_object();
    Call call = {.method = "POST", .path = "/zones", .query = query};
    call.upload = target_open_upload(target, path, query, error);
    json_t *answer = NULL;
    if (call.upload) {
        json_object_clear(query);
        if (json_is_true(json_object_get(options, "lonlat"))) {
            json_object_set_new(query, "lonlat", json_string("true"));
        }
        answer = target_call(target, &call, error);
        fclose(call.upload);
        if (!answer && error->code == ERROR_INVALID) {
            error_prefix(error, "%s: ", path);
        }
    }
    print_notes(answer);
    bool is_loaded =
        answer && json_object_set(options, "zones", json_object_get(answer, "zones")) == 0;
    json_decref(answer);
    json_decref(query);
    return is_loaded;
}

Status route_prepare_ground(const Invocation *invocation, Error *error) {
    json_t *options = invocation->options;
    if (json_object_get(options, "factors") && !parse_factors(options, error)) {
        return STATUS_USAGE;
    }
    bool is_ready =
        !json_object_get(options, "zones") || load_zones(invocation->target, options, error);
    return is_ready ? STATUS_DONE : STATUS_FAILED;
}

const char *format_walk(const json_t *seconds, char text[48]) {
    double whole = round(json_number_value(seconds));
    if (!json_is_number(seconds) || whole > 1e12) {
        return "too steep to walk";
    }
    snprintf(text, 48, "%.0f h %02.0f min %02.0f s", floor(whole / 3600),
             floor(fmod(whole, 3600) / 60), fmod(whole, 60));
    return text;
}

static void print_end(const char *label, const json_t *point) {
    print_line("%-9s %.8g, %.8g, at a height of %.1f m", label,
               json_number_value(json_array_get(point, 0)),
               json_number_value(json_array_get(point, 1)),
               json_number_value(json_array_get(point, 2)));
}

static void print_summary(const json_t *route) {
    const json_t *path = json_object_get(route, "path");
    if (*json_text_at(route, "name")) {
        print_line("Name      %s", json_text_at(route, "name"));
    }
    print_end("From", json_array_get(path, 0));
    print_end("To", json_array_get(path, json_array_size(path) - 1));
    print_line("Length    %.1f m, over %zu point%s", json_number_at(route, "length"),
               json_array_size(path), plural((int64_t)json_array_size(path)));
    print_line("Climb     %.1f m up, %.1f m down", json_number_at(route, "ascent"),
               json_number_at(route, "descent"));
    print_line("Steepest  %.1f%%", json_number_at(route, "max_grade"));
    char time[48];
    print_line("On foot   %s", format_walk(json_object_get(route, "time_out"), time));
    print_line("Back      %s", format_walk(json_object_get(route, "time_back"), time));
}

static bool choose_format(const char *path, json_t *fields, Error *error) {
    for (const char *const *format = route_format_names; *format; format++) {
        if (path_has_extension(path, *format)) {
            json_object_set_new(fields, "attach", json_string(*format));
            return true;
        }
    }
    return fail(error, ERROR_INVALID, "the name after --out must end in .gpx, .geojson or .csv");
}

bool route_check_out(const Target *target, const char *path, const char *source, Error *error) {
    if (target_is_file(target, path)) {
        return fail(error, ERROR_INVALID, "%s is the world itself", path);
    }
    return !source || !path_is_same_file(path, source) ||
           fail(error, ERROR_INVALID, "%s cannot be both read and written", path);
}

// It leaves the file out of the route.
static bool write_out(const char *path, json_t *route, Error *error) {
    work_catch_interrupts();
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    fputs(json_text_at(route, "file"), draft.file);
    json_object_del(route, "file");
    return draft_keep(&draft, error);
}

Status route_call_and_print(const Invocation *invocation, const Call *call, json_t *fields,
                            const char *source, Error *error) {
    json_t *out = json_incref(json_object_get(fields, "out"));
    const char *path = json_string_value(out);
    json_object_del(fields, "out");
    if (path && !choose_format(path, fields, error)) {
        json_decref(out);
        return STATUS_USAGE;
    }
    json_t *route = !path || route_check_out(invocation->target, path, source, error)
                        ? target_call_slowly(invocation->target, "Working", call, error)
                        : NULL;
    bool is_done = route && (!path || write_out(path, route, error));
    if (is_done) {
        print_notes(route);
        (invocation->wants_json ? print_json : print_summary)(route);
    }
    json_decref(route);
    json_decref(out);
    return is_done ? STATUS_DONE : STATUS_FAILED;
}

bool route_path_of(const char *id, char path[48], Error *error) {
    int64_t number;
    if (!text_to_count(id, &number) || number == 0) {
        return fail(error, ERROR_INVALID,
                    "'%.60s' is not the id of a saved route; `knoll routes WORLD` lists them", id);
    }
    snprintf(path, 48, "/saved-routes/%" PRId64, number);
    return true;
}
