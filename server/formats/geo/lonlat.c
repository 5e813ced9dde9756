#include "common/base/memory.h"
#include "server/formats/geo/crs_system.h"

#include <math.h>

struct LonLat {
    Grid grid;
    double turn; // 360 degrees in the map's units; 0 if it is projected
    System system;
    PJ *to_wgs84;
};

static PJ *make_transform(const System *system) {
    PJ *wgs84 = geo->proj_create(system->context, "EPSG:4326");
    PJ *as_registered =
        geo->proj_create_crs_to_crs_from_pj(system->context, system->crs, wgs84, NULL, NULL);
    PJ *east_first = as_registered
                         ? geo->proj_normalize_for_visualization(system->context, as_registered)
                         : NULL;
    geo->proj_destroy(as_registered);
    geo->proj_destroy(wgs84);
    return east_first;
}

LonLat *lonlat_new(const Grid *grid, Error *error) {
    if (!grid_is_on_earth(grid)) {
        error_set(error, ERROR_INVALID,
                  "the world has no place on Earth: it was not imported from a file that gives its "
                  "position and coordinate system");
        return NULL;
    }
    CrsFacts facts;
    LonLat lonlat = {.grid = *grid};
    if (!crs_describe(&grid->place, &facts, error) ||
        !system_open(&lonlat.system, &grid->place, error)) {
        return NULL;
    }
    lonlat.turn = facts.is_geographic ? 2 * M_PI / facts.unit : 0;
    lonlat.to_wgs84 = make_transform(&lonlat.system);
    if (!lonlat.to_wgs84) {
        system_close(&lonlat.system);
        error_set(error, ERROR_INVALID, "the world's coordinate system is not tied to WGS 84");
        return NULL;
    }
    return memory_copy(&lonlat, sizeof lonlat);
}

void lonlat_free(LonLat *lonlat) {
    if (lonlat) {
        geo->proj_destroy(lonlat->to_wgs84);
        system_close(&lonlat->system);
        free(lonlat);
    }
}

static bool transform(LonLat *lonlat, PJ_DIRECTION direction, const double from[2], double to[2],
                      Error *error) {
    PJ_COORD point = {.v = {from[0], from[1], 0, HUGE_VAL}};
    point = geo->proj_trans(lonlat->to_wgs84, direction, point);
    if (!isfinite(point.v[0]) || !isfinite(point.v[1])) {
        return fail(error, ERROR_INVALID, "%.9g,%.9g lies outside the world's coordinate system",
                    from[0], from[1]);
    }
    to[0] = point.v[0];
    to[1] = point.v[1];
    return true;
}

bool lonlat_from_world(LonLat *lonlat, const double world[2], double degrees[2], Error *error) {
    const Grid *grid = &lonlat->grid;
    double map[2] = {grid->place.x + world[0] / grid->cell_x * grid->place.dx,
                     grid->place.y + world[1] / grid->cell_y * grid->place.dy};
    if (!transform(lonlat, PJ_FWD, map, degrees, error)) {
        return false;
    }
    degrees[0] = remainder(degrees[0], 360);
    return true;
}

bool lonlat_to_world(LonLat *lonlat, const double degrees[2], double world[2], Error *error) {
    const Grid *grid = &lonlat->grid;
    double map[2];
    if (!transform(lonlat, PJ_INV, degrees, map, error)) {
        return false;
    }
    // A map in degrees may run from 0 to 360, or across the date line.
    if (lonlat->turn > 0) {
        double centre = grid->place.x + grid->place.dx * (grid->width - 1) / 2;
        map[0] = centre + remainder(map[0] - centre, lonlat->turn);
    }
    world[0] = (map[0] - grid->place.x) / grid->place.dx * grid->cell_x;
    world[1] = (map[1] - grid->place.y) / grid->place.dy * grid->cell_y;
    return true;
}
