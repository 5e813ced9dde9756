#include "server/api/inquiry.h"

#include "common/base/memory.h"
#include "proto/params_json.h"

#include <limits.h>

#define LONLAT_PARAM                                                                               \
    { PARAM(Wording, lonlat, PARAM_FLAG) }

const Param lonlat_params[] = {LONLAT_PARAM, {0}};

const Param wording_params[] = {
    LONLAT_PARAM,
    {PARAM(Wording, format, PARAM_CHOICE), .choices = route_format_names, .fallback = -1},
    {PARAM(Wording, attach, PARAM_CHOICE), .choices = route_format_names, .fallback = -1},
    {PARAM(Wording, name, PARAM_TEXT)},
    {0},
};

// Or -1.
static int file_format(const Wording *wording) {
    return wording->format >= 0 ? wording->format : wording->attach;
}

// A long path or a reach would take the loop tens of milliseconds to write out and to free.
static void encode_answer(Inquiry *inquiry) {
    inquiry->file.size = 0;
    json_append_to(&inquiry->file, inquiry->answer);
    buffer_append(&inquiry->file, "\n", 1);
    json_decref(inquiry->answer);
    inquiry->answer = NULL;
}

static void run(LaneWork *work) {
    Inquiry *inquiry = (Inquiry *)work;
    const Grid *grid = terrain_grid(inquiry->snapshot->terrain);
    int epsg = inquiry->wording.lonlat ? EPSG_WGS84 : WORLD_METRES;
    int format = file_format(&inquiry->wording);
    Error *error = &inquiry->error;
    progress_limit(inquiry->progress, inquiry->request->is_local ? 0 : MAX_PLANNING_SECONDS);
    inquiry->has_succeeded = progress_check(inquiry->progress, error) &&
                             (format < 0 || route_file_check(format, grid, error)) &&
                             locator_open(&inquiry->locator, grid, epsg, error) &&
                             inquiry->run(inquiry, error);
    progress_limit(inquiry->progress, 0);
    locator_close(&inquiry->locator);
    if (inquiry->has_succeeded && inquiry->answer && !inquiry->then &&
        !inquiry->request->is_local) {
        encode_answer(inquiry);
    }
}

static void on_done(LaneWork *work) {
    Inquiry *inquiry = (Inquiry *)work;
    Request *request = inquiry->request;
    snapshot_release(inquiry->snapshot);
    if (!inquiry->has_succeeded) {
        request_refuse(request, &inquiry->error);
    } else if (inquiry->then) {
        inquiry->then(inquiry);
    } else if (inquiry->answer) {
        request_answer(request, 200, json_incref(inquiry->answer));
    } else {
        int format = inquiry->wording.format;
        request_answer_bytes(request, inquiry->file,
                             format < 0 ? "application/json" : route_media_types[format]);
        inquiry->file = (Buffer){0};
    }
    buffer_free(&inquiry->file);
    json_decref(inquiry->answer);
    json_decref(inquiry->subject);
    free(inquiry);
}

bool inquiry_start(Request *request, Inquiry inquiry, Error *error) {
    params_reset(wording_params, &inquiry.wording);
    if (!params_from_known(inquiry.wording_params, request->input, &inquiry.wording, error)) {
        json_decref(inquiry.subject);
        return false;
    }
    for (const Param *param = inquiry.wording_params; param->name; param++) {
        json_object_del(request->input, param->name);
    }
    inquiry.work = (LaneWork){.run = run, .done = on_done};
    inquiry.request = request;
    inquiry.fields = request->input;
    inquiry.snapshot = snapshot_retain(room_snapshot(request->hold.room));
    inquiry.progress = &request->progress;
    Api *api = request->api;
    Lane *lane = request->caller.role == ROLE_VIEWER ? &api->viewers_routes : &api->routes;
    request_add_to_lane(request, lane, memory_copy(&inquiry, sizeof inquiry));
    return true;
}

bool inquiry_start_by_query(Request *request, Inquiry inquiry, const Param *more, Error *error) {
    const char *name;
    json_t *text;
    json_object_foreach(request->query, name, text) {
        const Param *param = params_find(inquiry.wording_params, name);
        param = param ? param : params_find(more, name);
        bool is_set =
            param ? param_set_from_text(param, json_string_value(text), request->input, error)
                  : fail(error, ERROR_INVALID, "unknown option '%.60s'", name);
        if (!is_set) {
            json_decref(inquiry.subject);
            return false;
        }
    }
    return inquiry_start(request, inquiry, error);
}

bool inquiry_answer_route(Inquiry *inquiry, Route *route, const char *name, Error *error) {
    const Wording *wording = &inquiry->wording;
    int format = file_format(wording);
    Buffer *file = &inquiry->file;
    if (format >= 0 && !route_file_write(format, route, *wording->name ? wording->name : name,
                                         inquiry->locator.grid, file, error)) {
        return false;
    }
    if (wording->format >= 0) {
        return true;
    }
    if (!locator_from_world(&inquiry->locator, route->path, error)) {
        return false;
    }
    inquiry->answer = route_to_json(route, route->path, INT_MAX);
    json_object_set_new(inquiry->answer, "revision", json_integer(inquiry->snapshot->revision));
    if (wording->lonlat) {
        json_object_set_new(inquiry->answer, "lonlat", json_true());
    }
    if (format >= 0) {
        json_object_set_new(inquiry->answer, "file",
                            json_stringn((const char *)file->bytes, file->size));
    }
    return true;
}
