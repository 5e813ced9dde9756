#include "common/base/text.h"
#include "server/formats/geo/arcinfo_prj.h"
#include "server/formats/geo/crs_system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // PROJ's confidence that two systems are equivalent, and that their names are alike.
    SURE_MATCH = 90,
};

static const CrsFacts wgs84 = {
    .is_geographic = true,
    .unit = M_PI / 180,
    .radius = WGS84_RADIUS,
    .eccentricity_squared = (2 - 1 / 298.257223563) / 298.257223563,
};

static const char *const on_one_line[] = {"MULTILINE=NO", NULL};

bool crs_is_known(const Georeference *place) {
    return place->epsg != 0 || place->definition[0] != '\0';
}

bool grid_is_on_earth(const Grid *grid) {
    return grid->place.known && crs_is_known(&grid->place);
}

void system_close(System *system) {
    geo->proj_destroy(system->crs);
    geo->proj_context_destroy(system->context);
}

static bool open_text(System *system, const char *text, Error *error) {
    system->context = geo_context_new(error);
    if (!system->context) {
        return false;
    }
    bool needs_type = text[0] == '+' && !strstr(text, "+type=crs");
    char *whole = text_format("%s%s", text, needs_type ? " +type=crs" : "");
    system->crs = geo->proj_create(system->context, whole);
    free(whole);
    if (!system->crs) {
        system_close(system);
        return fail(
            error, ERROR_INVALID,
            "the coordinate system \"%.60s\" is not one that PROJ knows; --epsg N names one", text);
    }
    return true;
}

static bool open_epsg(System *system, int epsg, Error *error) {
    char name[32];
    snprintf(name, sizeof name, "EPSG:%d", epsg);
    return open_text(system, name, error);
}

bool system_open(System *system, const Georeference *place, Error *error) {
    return place->epsg ? open_epsg(system, place->epsg, error)
                       : open_text(system, place->definition, error);
}

static void replace_crs(System *system, PJ *part) {
    geo->proj_destroy(system->crs);
    system->crs = part;
}

// A bound system is another with a shift to WGS 84 attached.
static void unbind(System *system) {
    if (geo->proj_get_type(system->crs) == PJ_TYPE_BOUND_CRS) {
        replace_crs(system, geo->proj_get_source_crs(system->context, system->crs));
    }
}

// Metres or radians, negative if it counts downward; 0 if it has no axes.
static double axis_unit(const System *system) {
    double unit = 0;
    PJ *axes = geo->proj_crs_get_coordinate_system(system->context, system->crs);
    const char *direction;
    if (axes &&
        geo->proj_cs_get_axis_info(system->context, axes, 0, NULL, NULL, &direction, &unit, NULL,
                                   NULL, NULL) &&
        strcmp(direction, "down") == 0) {
        unit = -unit;
    }
    geo->proj_destroy(axes);
    return unit;
}

static void drop_vertical_part(System *system, double *z_unit) {
    if (geo->proj_get_type(system->crs) != PJ_TYPE_COMPOUND_CRS) {
        return;
    }
    System vertical = {system->context, geo->proj_crs_get_sub_crs(system->context, system->crs, 1)};
    unbind(&vertical);
    if (z_unit && axis_unit(&vertical) != 0) {
        *z_unit = axis_unit(&vertical);
    }
    geo->proj_destroy(vertical.crs);
    replace_crs(system, geo->proj_crs_get_sub_crs(system->context, system->crs, 0));
}

static int own_code(const PJ *crs) {
    const char *authority = geo->proj_get_id_auth_name(crs, 0);
    int64_t code;
    bool has_code = authority && strcmp(authority, "EPSG") == 0 &&
                    text_to_count(geo->proj_get_id_code(crs, 0), &code) && code <= INT32_MAX;
    return has_code ? (int)code : 0;
}

// A .prj file seldom gives its code.
static int matching_code(const System *system) {
    int *confidence = NULL;
    PJ_OBJ_LIST *matches =
        geo->proj_identify(system->context, system->crs, "EPSG", NULL, &confidence);
    int code = 0;
    if (matches && geo->proj_list_get_count(matches) > 0 && confidence[0] >= SURE_MATCH) {
        PJ *best = geo->proj_list_get(system->context, matches, 0);
        code = own_code(best);
        geo->proj_destroy(best);
    }
    geo->proj_int_list_destroy(confidence);
    geo->proj_list_destroy(matches);
    return code;
}

static bool keep_text(Georeference *place, const char *text) {
    if (!text || strlen(text) >= sizeof place->definition) {
        return false;
    }
    text_copy(place->definition, sizeof place->definition, text);
    return true;
}

// WKT keeps the names; a PROJ string is shorter, and has more projections.
static bool keep_definition(const System *system, Georeference *place) {
    return keep_text(place,
                     geo->proj_as_wkt(system->context, system->crs, PJ_WKT1_GDAL, on_one_line)) ||
           keep_text(place,
                     geo->proj_as_proj_string(system->context, system->crs, PJ_PROJ_5, NULL));
}

static bool is_geographic(PJ_TYPE type) {
    return type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS;
}

static bool is_map(PJ_TYPE type) {
    return is_geographic(type) || type == PJ_TYPE_PROJECTED_CRS || type == PJ_TYPE_ENGINEERING_CRS;
}

// Closes the system.
static bool adopt(System *system, Georeference *place, double *z_unit, Error *error) {
    drop_vertical_part(system, z_unit);
    Georeference adopted = *place;
    bool is_kept = keep_definition(system, &adopted);
    unbind(system);
    bool is_usable = is_map(geo->proj_get_type(system->crs));
    adopted.epsg = own_code(system->crs);
    if (is_usable && adopted.epsg == 0) {
        adopted.epsg = matching_code(system);
    }
    system_close(system);
    if (!is_usable || !(is_kept || adopted.epsg)) {
        return fail(error, ERROR_INVALID,
                    "the coordinate system is not that of a map; --epsg N names one that is");
    }
    if (adopted.epsg) {
        memset(adopted.definition, 0, sizeof adopted.definition);
    }
    *place = adopted;
    return true;
}

bool crs_set_epsg(Georeference *place, int epsg, double *z_unit, Error *error) {
    System system;
    return open_epsg(&system, epsg, error) && adopt(&system, place, z_unit, error);
}

bool crs_set_text(Georeference *place, const char *text, double *z_unit, Error *error) {
    const char *byte_order_mark_or_space = "\xef\xbb\xbf \t\r\n";
    if (strcasestr(text, "init=") && strchr(text, '/')) { // which PROJ is not let open
        return fail(error, ERROR_INVALID,
                    "the coordinate system refers to a file; --epsg N names one by its code");
    }
    text += strspn(text, byte_order_mark_or_space);
    char *readable =
        arcinfo_is_prj(text) ? arcinfo_to_proj(text, z_unit, error) : text_format("%s", text);
    System system;
    bool is_open = readable && open_text(&system, readable, error);
    free(readable);
    return is_open && adopt(&system, place, z_unit, error);
}

static void describe_ellipsoid(const System *system, CrsFacts *facts) {
    PJ *ellipsoid = geo->proj_get_ellipsoid(system->context, system->crs);
    double polar;
    if (ellipsoid && geo->proj_ellipsoid_get_parameters(system->context, ellipsoid, &facts->radius,
                                                        &polar, NULL, NULL)) {
        facts->eccentricity_squared = 1 - polar * polar / (facts->radius * facts->radius);
    }
    geo->proj_destroy(ellipsoid);
}

// It has gone by many codes and names, but is always Mercator's projection of this one sphere.
static bool is_web_mercator(const System *system) {
    const char *text = geo->proj_as_proj_string(system->context, system->crs, PJ_PROJ_5, NULL);
    return text && strstr(text, "+proj=merc ") &&
           (strstr(text, "+a=6378137 +b=6378137 ") || strstr(text, "+R=6378137 "));
}

static void describe_system(System *system, CrsFacts *facts) {
    unbind(system);
    facts->is_geographic = is_geographic(geo->proj_get_type(system->crs));
    facts->unit = axis_unit(system);
    facts->is_web_mercator = is_web_mercator(system);
    if (!facts->is_web_mercator) {
        describe_ellipsoid(system, facts);
    }
}

bool crs_describe(const Georeference *place, CrsFacts *facts, Error *error) {
    *facts = wgs84;
    if (place->epsg == EPSG_WGS84) {
        return true;
    }
    facts->is_geographic = false;
    facts->unit = 1;
    facts->is_web_mercator = place->epsg == EPSG_WEB_MERCATOR;
    if (!crs_is_known(place) || facts->is_web_mercator) {
        return true;
    }
    System system;
    if (!system_open(&system, place, error)) {
        return false;
    }
    describe_system(&system, facts);
    system_close(&system);
    return true;
}

// Along the parallel and along the meridian.
static void metres_per_radian(const CrsFacts *facts, double latitude, double metres[2]) {
    double w = sqrt(1 - facts->eccentricity_squared * pow(sin(latitude), 2));
    metres[0] = facts->radius / w * cos(latitude);
    metres[1] = facts->radius * (1 - facts->eccentricity_squared) / (w * w * w);
}

bool crs_cell_size(const Georeference *place, int64_t height, double cell[2], Error *error) {
    CrsFacts facts;
    if (!crs_describe(place, &facts, error)) {
        return false;
    }
    double centre = (place->y + place->dy * (double)(height - 1) / 2) * facts.unit;
    double scale[2] = {1, 1};
    if (facts.is_geographic) {
        if (!(fabs(centre) < M_PI / 2)) {
            return fail(error, ERROR_INVALID,
                        "the coordinate system is in degrees, but %.9g is no latitude; --epsg N "
                        "names the right system",
                        centre / facts.unit);
        }
        metres_per_radian(&facts, centre, scale);
    } else if (facts.is_web_mercator) {
        double latitude = atan(sinh(centre / facts.radius));
        metres_per_radian(&facts, latitude, scale);
        scale[0] /= facts.radius;
        scale[1] *= cos(latitude) / facts.radius;
    }
    cell[0] = fabs(place->dx) * facts.unit * scale[0];
    cell[1] = fabs(place->dy) * facts.unit * scale[1];
    return true;
}

// From the map's units to radians. With no change of datum, it needs no search of PROJ's database.
static PJ *bare_projection(const System *system) {
    const char *text = geo->proj_as_proj_string(system->context, system->crs, PJ_PROJ_5, NULL);
    const char *type = text ? strstr(text, " +type=crs") : NULL;
    if (!type || strstr(text, "grids=")) {
        return NULL;
    }
    char *bare = text_format("%.*s", (int)(type - text), text);
    PJ *projection = geo->proj_create(system->context, bare);
    free(bare);
    return projection;
}

// Between two points of the map that are close together, in metres.
static double ground_distance(PJ *projection, const CrsFacts *facts, PJ_COORD from, PJ_COORD to) {
    from = geo->proj_trans(projection, PJ_INV, from);
    to = geo->proj_trans(projection, PJ_INV, to);
    double metres[2];
    metres_per_radian(facts, (from.lp.phi + to.lp.phi) / 2, metres);
    // The chord, which unlike the parallel's arc is right beside a pole too.
    return hypot(2 * sin((to.lp.lam - from.lp.lam) / 2) * metres[0],
                 (to.lp.phi - from.lp.phi) * metres[1]);
}

bool crs_ground_scale(const Grid *grid, double scale[2]) {
    const Georeference *place = &grid->place;
    System system;
    if (!crs_is_known(place) || place->epsg == EPSG_WGS84 ||
        !system_open(&system, place, &(Error){0})) {
        return false;
    }
    CrsFacts facts = wgs84;
    describe_system(&system, &facts);
    PJ *projection = facts.is_geographic || facts.is_web_mercator ? NULL : bare_projection(&system);
    PJ_COORD centre = {.v = {place->x + place->dx * (grid->width - 1) / 2,
                             place->y + place->dy * (grid->height - 1) / 2}};
    for (int axis = 0; axis < 2; axis++) {
        PJ_COORD beside = centre;
        beside.v[axis] += 1 / facts.unit;
        scale[axis] = projection ? ground_distance(projection, &facts, centre, beside) : NAN;
    }
    geo->proj_destroy(projection);
    system_close(&system);
    return isfinite(scale[0] + scale[1]);
}

char *crs_to_wkt(const Georeference *place, WktDialect dialect, Error *error) {
    System system;
    if (!system_open(&system, place, error)) {
        return NULL;
    }
    const char *wkt = geo->proj_as_wkt(
        system.context, system.crs, dialect == WKT_ESRI ? PJ_WKT1_ESRI : PJ_WKT1_GDAL, on_one_line);
    if (!wkt) {
        wkt = geo->proj_as_wkt(system.context, system.crs, PJ_WKT2_2019, on_one_line);
    }
    char *copy = wkt ? text_format("%s", wkt) : NULL;
    system_close(&system);
    if (!copy) {
        error_set(error, ERROR_INVALID, "the coordinate system cannot be written as WKT");
    }
    return copy;
}
