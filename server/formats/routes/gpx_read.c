// GPX 1.0 and 1.1. It takes the tracks; or, in a file with none, the routes.
#include "server/formats/routes/track_file.h"

#include "common/base/text.h"
#include "server/formats/text/number.h"
#include "server/formats/xml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// How deep the elements that matter lie, the root being 1.
enum {
    LINE_DEPTH = 2,
    NAME_DEPTH = 3,
};

typedef struct {
    TrackFile tracks, routes;
    TrackFile *line; // that of the <trk> or <rte> which is open; or NULL
    bool begins_part;
} Reading;

static bool read_degrees(const XmlElement *point, const char *name, double limit, double *degrees,
                         Error *error) {
    const char *text = xml_attribute(point, name);
    if (!text) {
        return fail(error, ERROR_INVALID, "a point has no '%s'", name);
    }
    Span number = span_trim((Span){text, text + strlen(text)});
    // No angle has thousands, so a comma is the decimal mark of a program that heeded its locale.
    if (!number_read(number, strchr(text, ',') ? ',' : '.', degrees) ||
        !(fabs(*degrees) <= limit)) {
        return fail(error, ERROR_INVALID, "'%s' must be from -%g to %g degrees, not '%.40s'", name,
                    limit, limit, text);
    }
    return true;
}

static bool read_point(Reading *reading, const XmlElement *element, Error *error) {
    Point point = {0};
    return read_degrees(element, "lon", 360, &point.x, error) &&
           read_degrees(element, "lat", 90, &point.y, error) &&
           track_file_add(reading->line, point, &reading->begins_part, error);
}

static bool open_element(void *context, const XmlElement *element, Error *error) {
    Reading *reading = context;
    const char *name = element->name;
    if (element->depth == 1 && strcmp(name, "gpx") != 0) {
        return fail(error, ERROR_INVALID, "this is XML of the kind '%.40s', and not GPX", name);
    }
    if (element->depth == LINE_DEPTH) {
        reading->line = strcmp(name, "trk") == 0   ? &reading->tracks
                        : strcmp(name, "rte") == 0 ? &reading->routes
                                                   : NULL;
    }
    reading->begins_part |= element->depth == LINE_DEPTH || strcmp(name, "trkseg") == 0;
    bool is_point = strcmp(name, "trkpt") == 0 || strcmp(name, "rtept") == 0;
    return !is_point || !reading->line || read_point(reading, element, error);
}

static bool close_element(void *context, const XmlElement *element, Error *error) {
    (void)error;
    TrackFile *line = ((Reading *)context)->line;
    if (line && !line->name[0] && element->depth == NAME_DEPTH &&
        strcmp(element->name, "name") == 0) {
        text_copy(line->name, sizeof line->name, element->text);
    }
    return true;
}

bool gpx_read(const Buffer *text, TrackFile *track, Error *error) {
    Reading reading = {0};
    bool is_parsed = xml_read(text, open_element, close_element, &reading, error);
    bool has_tracks = reading.tracks.points.count > 0;
    *track = has_tracks ? reading.tracks : reading.routes;
    free((has_tracks ? reading.routes : reading.tracks).points.items);
    return is_parsed && (track->points.count > 0 ||
                         fail(error, ERROR_INVALID, "the GPX file has no track and no route"));
}
