#include "server/formats/routes/route_file.h"

#include "common/base/memory.h"
#include "common/base/print.h"
#include "common/base/text.h"
#include "server/formats/csv.h"
#include "server/formats/routes/locator.h"
#include "server/formats/xml.h"

const char *const route_format_names[] = {"gpx", "geojson", "csv", NULL};
const char *const route_media_types[] = {"application/gpx+xml", "application/geo+json",
                                         "text/csv; charset=utf-8"};

// Nine decimals of a degree are a tenth of a millimetre.
#define DEGREES "%.9f"
#define METRES "%.10g"

typedef struct {
    const Route *route;
    const char *name;     // printable
    const Point *degrees; // for each point of the path; NULL if the world is not on Earth
    Buffer *file;
} Writing;

json_t *route_figures(const Route *route) {
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "cost", json_from_double(route->cost),
                     "length", json_from_double(route->length), "ascent",
                     json_from_double(route->ascent), "descent", json_from_double(route->descent),
                     "max_grade", json_from_double(route->max_grade), "time_out",
                     json_from_double(route->time_out), "time_back",
                     json_from_double(route->time_back));
}

static void write_gpx(const Writing *writing) {
    Buffer *file = writing->file;
    buffer_print(
        file,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<gpx version=\"1.1\" creator=\"Knoll\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n"
        "  <trk>\n");
    if (*writing->name) {
        buffer_print(file, "    <name>");
        xml_put_text(file, writing->name);
        buffer_print(file, "</name>\n");
    }
    buffer_print(file, "    <trkseg>\n");
    for (int i = 0; i < writing->route->path.count; i++) {
        Point point = writing->degrees[i];
        // The schema's longitudes stop short of 180, and its numbers have no exponent.
        double longitude = point.x >= 180 - 1e-9 ? -180 : point.x;
        buffer_print(
            file, "      <trkpt lat=\"" DEGREES "\" lon=\"" DEGREES "\"><ele>%.3f</ele></trkpt>\n",
            point.y, longitude, point.z);
    }
    buffer_print(file, "    </trkseg>\n  </trk>\n</gpx>\n");
}

static void write_geojson(const Writing *writing) {
    Buffer *file = writing->file;
    json_t *properties = route_figures(writing->route);
    if (*writing->name) {
        json_object_set_new(properties, "name", json_string(writing->name));
    }
    buffer_print(file, "{\"type\": \"Feature\", \"properties\": ");
    json_append_to(file, properties);
    json_decref(properties);
    buffer_print(file, ",\n \"geometry\": {\"type\": \"LineString\", \"coordinates\": [");
    // A LineString has two positions at least.
    int count = writing->route->path.count;
    for (int i = 0; i < int_max(count, 2); i++) {
        Point point = writing->degrees[int_min(i, count - 1)];
        buffer_print(file, "%s\n  [" DEGREES ", " DEGREES ", " METRES "]", i ? "," : "", point.x,
                     point.y, point.z);
    }
    buffer_print(file, "\n]}}\n");
}

// The name comes first, where its quotes hold even if semicolons are taken as the separator.
static void write_csv(const Writing *writing) {
    Buffer *file = writing->file;
    const Route *route = writing->route;
    buffer_print(file, "%sx,y,z,%sdistance,time\r\n", *writing->name ? "name," : "",
                 writing->degrees ? "lon,lat," : "");
    for (int i = 0; i < route->path.count; i++) {
        Point point = route->path.items[i];
        if (*writing->name) {
            csv_put_text(file, writing->name);
            buffer_print(file, ",");
        }
        buffer_print(file, METRES "," METRES "," METRES ",", point.x, point.y, point.z);
        if (writing->degrees) {
            buffer_print(file, DEGREES "," DEGREES ",", writing->degrees[i].x,
                         writing->degrees[i].y);
        }
        buffer_print(file, METRES ",", route->profile[i].distance);
        if (isfinite(route->profile[i].time)) {
            buffer_print(file, "%.10g", route->profile[i].time);
        }
        buffer_print(file, "\r\n");
    }
}

bool route_file_check(RouteFormat format, const Grid *grid, Error *error) {
    return format == ROUTE_CSV || grid_is_on_earth(grid) ||
           fail(error, ERROR_INVALID,
                ".%s holds longitudes and latitudes, and the world has no place on Earth; .csv "
                "holds its metres",
                route_format_names[format]);
}

bool route_file_write(RouteFormat format, const Route *route, const char *name, const Grid *grid,
                      Buffer *file, Error *error) {
    static void (*const writers[])(const Writing *) = {write_gpx, write_geojson, write_csv};
    if (!route_file_check(format, grid, error)) {
        return false;
    }
    char printable[PARAM_TEXT_SIZE];
    text_copy(printable, sizeof printable, name);
    bool is_on_earth = grid_is_on_earth(grid);
    Points degrees = {memory_copy(route->path.items, route->path.count * sizeof(Point)),
                      route->path.count};
    Locator locator;
    bool is_located =
        locator_open(&locator, grid, is_on_earth ? EPSG_WGS84 : WORLD_METRES, error) &&
        locator_from_world(&locator, degrees, error);
    locator_close(&locator);
    if (is_located) {
        writers[format](&(Writing){route, printable, is_on_earth ? degrees.items : NULL, file});
    }
    free(degrees.items);
    return is_located;
}
