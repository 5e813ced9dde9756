// Routes, reach, and places in longitude and latitude.
#include "server/api/inquiry.h"

#include "common/base/memory.h"
#include "common/route/reach.h"
#include "proto/params_json.h"

#include <stdio.h>

enum {
    REACH_SIDE = 513,
    MAX_LOCATED_POINTS = 4096,
};

static bool plan(Inquiry *inquiry, Error *error) {
    Route route;
    bool is_answered =
        plan_from_json(inquiry->fields, &inquiry->locator, inquiry->snapshot->terrain, &route,
                       inquiry->progress, error) &&
        inquiry_answer_route(inquiry, &route, "", error);
    route_free(&route);
    return is_answered;
}

bool handle_route(Request *request, Error *error) {
    return inquiry_start(request, (Inquiry){.run = plan, .wording_params = wording_params}, error);
}

static json_t *reach_to_json(const Field *field, const Grid *grid, int64_t revision) {
    json_t *seconds = json_array();
    for (int64_t i = 0; i < (int64_t)rect_area(field->area); i++) {
        // Few digits, but enough for a short walk.
        double per_second = field->values[i] < 256 ? 8 : 1;
        json_array_append_new(seconds,
                              json_from_double(round(field->values[i] * per_second) / per_second));
    }
    double across = ldexp(grid->cell_x, field->level);
    double down = ldexp(grid->cell_y, field->level);
    return json_pack("{s:[o, o], s:[o, o], s:i, s:i, s:o, s:I}", "origin",
                     json_from_double(field->area.x0 * across),
                     json_from_double(field->area.y0 * down), "spacing", json_from_double(across),
                     json_from_double(down), "width", rect_width(field->area), "height",
                     rect_height(field->area), "seconds", seconds, "revision",
                     (json_int_t)revision);
}

static bool reach(Inquiry *inquiry, Error *error) {
    const Snapshot *snapshot = inquiry->snapshot;
    ReachQuery query;
    Field field;
    bool is_found =
        reach_query_from_json(inquiry->fields, &inquiry->locator, &query, error) &&
        reach_compute(snapshot->terrain, &query, REACH_SIDE, &field, inquiry->progress, error);
    zones_free(&query.travel.zones);
    if (is_found) {
        inquiry->answer = reach_to_json(&field, inquiry->locator.grid, snapshot->revision);
        free(field.values);
    }
    return is_found;
}

bool handle_reach(Request *request, Error *error) {
    return inquiry_start(request, (Inquiry){.run = reach, .wording_params = lonlat_params}, error);
}

static const Param point_params[] = {
    {.name = "points",
     .type = PARAM_POINTS,
     .min = -MAX_COORDINATE,
     .max = MAX_COORDINATE,
     .most = MAX_LOCATED_POINTS,
     .required = true},
    {0},
};

static bool add_located(const Locator *given, const Locator *earth, Point point, json_t *list,
                        Error *error) {
    char name[32];
    snprintf(name, sizeof name, "point %zu", json_array_size(list) + 1);
    if (!locator_enter(given, name, &point, error)) {
        return false;
    }
    Point degrees = earth->world ? point : (Point){NAN, NAN, 0};
    if (!locator_from_world(earth, (Points){&degrees, 1}, error)) {
        return false;
    }
    json_array_append_new(list,
                          json_pack("{s:o, s:o, s:o, s:o}", "x", json_from_double(point.x), "y",
                                    json_from_double(point.y), "lon", json_from_double(degrees.x),
                                    "lat", json_from_double(degrees.y)));
    return true;
}

static bool locate(Inquiry *inquiry, Error *error) {
    const Grid *grid = inquiry->locator.grid;
    json_t *list = json_array();
    inquiry->answer = json_pack("{s:o}", "points", list);
    Points points;
    Locator earth = {0};
    bool is_located =
        params_from_json(point_params, inquiry->fields, NULL, &points, error) &&
        locator_open(&earth, grid, grid_is_on_earth(grid) ? EPSG_WGS84 : WORLD_METRES, error);
    for (int i = 0; is_located && i < points.count; i++) {
        is_located = add_located(&inquiry->locator, &earth, points.items[i], list, error);
    }
    locator_close(&earth);
    params_free(point_params, &points);
    return is_located;
}

bool handle_points(Request *request, Error *error) {
    return inquiry_start(request, (Inquiry){.run = locate, .wording_params = lonlat_params}, error);
}
