#include "server/formats/routes/track_file.h"

#include "common/base/encoding.h"
#include "server/formats/routes/geojson.h"

#include <stdio.h>

bool track_file_add(TrackFile *track, Point point, bool *begins_part, Error *error) {
    if (track->points.count == MAX_RECORDED_POINTS) {
        return fail(error, ERROR_TOO_LARGE, "a track may have at most %d points",
                    MAX_RECORDED_POINTS);
    }
    points_add(&track->points, point);
    track->part_count += *begins_part;
    *begins_part = false;
    return true;
}

static bool read_geojson(const Buffer *text, const Grid *grid, TrackFile *track, int *epsg,
                         Error *error) {
    json_t *document = geojson_parse(text, grid, epsg, error);
    bool is_read = document && geojson_read_track(document, track, error);
    json_decref(document);
    return is_read;
}

static bool enter_world(Points points, const Grid *grid, int epsg, Error *error) {
    Locator locator;
    bool has_entered = locator_open(&locator, grid, epsg, error);
    for (int i = 0; has_entered && i < points.count; i++) {
        char name[48];
        snprintf(name, sizeof name, "point %d of the track", i + 1);
        has_entered = locator_enter(&locator, name, &points.items[i], error);
    }
    locator_close(&locator);
    return has_entered;
}

bool track_file_read(Buffer *file, const Grid *grid, TrackFile *track, Error *error) {
    if (!encoding_to_utf8(file, error)) {
        return false;
    }
    if (file->size == 0) {
        return fail(error, ERROR_INVALID, "the file is empty");
    }
    if (file->bytes[0] != '<' && file->bytes[0] != '{') {
        return fail(error, ERROR_INVALID, "the file is neither GPX nor GeoJSON");
    }
    int epsg = EPSG_WGS84;
    bool is_read = file->bytes[0] == '<' ? gpx_read(file, track, error)
                                         : read_geojson(file, grid, track, &epsg, error);
    return is_read && enter_world(track->points, grid, epsg, error);
}
