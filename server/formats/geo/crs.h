// Coordinate reference systems, through PROJ. A Georeference's x is always the easting or the
// longitude and its y the northing or the latitude, whatever order the system's register gives.
#pragma once

#include "common/terrain/grid.h"

enum {
    EPSG_WEB_MERCATOR = 3857,
    EPSG_WGS84 = 4326,
};

#define WGS84_RADIUS 6378137.0 // m

// A place may be known, in map units, without the system being so.
bool crs_is_known(const Georeference *place);

// Whether it has a position in a known system.
bool grid_is_on_earth(const Grid *grid);

// These set the system of `place`, and leave its position alone. Of a compound system they keep the
// horizontal part, and set `*z_unit`, unless it is NULL, to the metres in a unit of height,
// which are negative for depths.
bool crs_set_epsg(Georeference *place, int epsg, double *z_unit, Error *error);
// From a PROJ string, or from what a .prj file holds: WKT of any dialect, or ArcInfo's keywords.
bool crs_set_text(Georeference *place, const char *text, double *z_unit, Error *error);

typedef struct {
    bool is_geographic;
    double unit;                         // radians if it is geographic, else metres
    bool is_web_mercator;                // whose metres are true only on the equator
    double radius, eccentricity_squared; // of its ellipsoid
} CrsFacts;

// With no system, the map's units are metres.
bool crs_describe(const Georeference *place, CrsFacts *facts, Error *error);

// The metres between samples, east and south, of a place that is `height` rows high. Degrees and
// Web Mercator are measured on the ellipsoid, at the centre; other projections are taken as true.
bool crs_cell_size(const Georeference *place, int64_t height, double cell[2], Error *error);

// Metres on the ground to a metre of the map, along a row and down a column at the centre. False
// unless the projection is one that crs_cell_size() takes as true, and PROJ can undo it.
bool crs_ground_scale(const Grid *grid, double scale[2]);

typedef enum {
    WKT_GDAL, // WKT 1, with its EPSG codes
    WKT_ESRI, // as in a .prj file
} WktDialect;

// Of a known system. The caller frees it.
char *crs_to_wkt(const Georeference *place, WktDialect dialect, Error *error);

// Converts between a world's metres and WGS 84. One thread at a time may use it.
typedef struct LonLat LonLat;

// Refuses a world that has no place on Earth.
LonLat *lonlat_new(const Grid *grid, Error *error);
void lonlat_free(LonLat *lonlat);

// `world` is metres east and south of the north-west sample; `degrees` is longitude and latitude.
bool lonlat_from_world(LonLat *lonlat, const double world[2], double degrees[2], Error *error);
bool lonlat_to_world(LonLat *lonlat, const double degrees[2], double world[2], Error *error);
