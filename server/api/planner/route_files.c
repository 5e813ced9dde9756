// The files that the route planner reads: a track to measure, and zones.
#include "server/api/inquiry.h"

#include "proto/params_json.h"
#include "server/api/uploads.h"
#include "server/formats/routes/track_file.h"
#include "server/formats/routes/zones.h"

#include <stdlib.h>
#include <sys/stat.h>

// The server has seen to this already, but a command on a world's file has not.
static bool check_size(const Request *request, Error *error) {
    struct stat about;
    int megabytes = api_upload_megabytes(request);
    return (fstat(request->upload, &about) == 0 && about.st_size <= (off_t)megabytes << 20) ||
           fail(error, ERROR_TOO_LARGE, "the file may be at most %d MB", megabytes);
}

typedef struct {
    Travel travel;
} Walk;

static const Param walk_params[] = {TRAVEL_PARAMS(Walk), {0}};

// Of those, a track heeds only this.
static const Param track_params[] = {{.name = "cost", .type = PARAM_CHOICE}, {0}};

static void describe_file(json_t *answer, const TrackFile *track) {
    json_t *notes = json_array();
    if (track->part_count > 1) {
        json_array_append_new(
            notes,
            json_sprintf("the file's %d parts were joined by straight lines", track->part_count));
    }
    json_object_set_new(answer, "name", json_string(track->name));
    json_object_set_new(answer, "notes", notes);
}

static bool measure(Inquiry *inquiry, Error *error) {
    Walk walk = {0};
    Buffer file = {0};
    TrackFile track = {0};
    Route route = {0};
    bool is_answered = params_from_json(walk_params, inquiry->fields, NULL, &walk, error) &&
                       upload_read_back(inquiry->request->upload, 0, &file, error) &&
                       track_file_read(&file, inquiry->locator.grid, &track, error) &&
                       track_drape(inquiry->snapshot->terrain, track.points, &walk.travel, &route,
                                   inquiry->progress, error) &&
                       inquiry_answer_route(inquiry, &route, track.name, error);
    if (inquiry->answer) {
        describe_file(inquiry->answer, &track);
    }
    route_free(&route);
    free(track.points.items);
    buffer_free(&file);
    return is_answered;
}

bool handle_track(Request *request, Error *error) {
    Inquiry inquiry = {.run = measure, .wording_params = wording_params};
    return check_size(request, error) &&
           inquiry_start_by_query(request, inquiry, track_params, error);
}

static bool read_zones(Inquiry *inquiry, Error *error) {
    Buffer file = {0};
    Zones zones = {0};
    json_t *notes = json_array();
    bool is_read = upload_read_back(inquiry->request->upload, 0, &file, error) &&
                   zones_from_geojson(&file, inquiry->locator.grid, &zones, notes, error);
    for (int i = 0; i < zones.count; i++) {
        for (int ring = 0; is_read && ring < zones.items[i].ring_count; ring++) {
            is_read = locator_from_world(&inquiry->locator, zones.items[i].rings[ring], error);
        }
    }
    inquiry->answer = json_pack("{s:o, s:o}", "zones", zones_to_json(zones), "notes", notes);
    zones_free(&zones);
    buffer_free(&file);
    return is_read;
}

bool handle_zones(Request *request, Error *error) {
    Inquiry inquiry = {.run = read_zones, .wording_params = lonlat_params};
    return check_size(request, error) && inquiry_start_by_query(request, inquiry, no_params, error);
}
