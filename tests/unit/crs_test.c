#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/geo/crs.h"

#include "tests/unit/support/expect.h"

#include <sys/inotify.h>
#include <unistd.h>

static Grid grid_at(Georeference place) {
    Grid grid;
    double cell[2];
    Error error;
    assert_true(crs_cell_size(&place, 101, cell, &error));
    assert_true(grid_init(&grid, 101, 101, cell[0], cell[1], &error));
    grid.place = place;
    grid.place.known = true;
    return grid;
}

static void assert_converts(const Grid *grid, const double world[2], const double degrees[2]) {
    Error error;
    double got[2];
    LonLat *lonlat = lonlat_new(grid, &error);
    assert_non_null(lonlat);
    assert_true(lonlat_from_world(lonlat, world, got, &error));
    assert_near(got[0], degrees[0], 1e-7);
    assert_near(got[1], degrees[1], 1e-7);
    assert_true(lonlat_to_world(lonlat, degrees, got, &error));
    assert_near(got[0], world[0], 0.02);
    assert_near(got[1], world[1], 0.02);
    assert_false(lonlat_to_world(lonlat, (double[]){NAN, 0}, got, &error));
    lonlat_free(lonlat);
}

// UTM's origin is where its zone's middle meridian meets the equator.
TEST(a_projected_world_converts_to_longitude_and_latitude) {
    Grid grid = grid_at((Georeference){.epsg = 32633, .x = 499900, .y = 60, .dx = 2, .dy = -3});
    assert_converts(&grid, (double[]){100, 60}, (double[]){15, 0});
}

TEST(a_world_in_degrees_may_cross_the_date_line) {
    Grid grid = grid_at((Georeference){.epsg = 4326, .x = 179.5, .y = -16, .dx = .01, .dy = -.01});
    assert_converts(&grid, (double[]){75 * grid.cell_x, 20 * grid.cell_y},
                    (double[]){-179.75, -16.2});
}

TEST(a_world_with_no_system_has_no_longitude) {
    Grid grid = grid_at((Georeference){.dx = 2, .dy = -2});
    Error error;
    assert_null(lonlat_new(&grid, &error));
    assert_contains(error.message, "no place on Earth");
}

TEST(a_prj_without_codes_comes_back_as_its_code) {
    static const int codes[] = {4326, 4269, 3857, 27700, 2056, 26911, 3035, 2193};
    for (int i = 0; i < COUNT_OF(codes); i++) {
        Error error;
        char *wkt = crs_to_wkt(&(Georeference){.epsg = codes[i]}, WKT_ESRI, &error);
        assert_null(strstr(wkt, "EPSG"));
        Georeference place = {0};
        assert_true(crs_set_text(&place, wkt, NULL, &error));
        assert_int_equal(place.epsg, codes[i]);
        free(wkt);
    }
}

TEST(a_system_with_no_code_is_kept) {
    Georeference place = {.x = 70, .y = 40, .dx = 1, .dy = -1};
    Error error;
    assert_true(
        crs_set_text(&place, "+proj=laea +lat_0=12 +lon_0=34 +x_0=100 +datum=WGS84", NULL, &error));
    assert_int_equal(place.epsg, 0);
    Grid grid = grid_at(place);
    assert_converts(&grid, (double[]){30, 40}, (double[]){34, 12});
}

TEST(a_compound_code_gives_its_map_and_its_unit_of_height) {
    Georeference place = {0};
    double z_unit = 1;
    Error error;
    assert_true(crs_set_epsg(&place, 8700, &z_unit, &error));
    assert_int_equal(place.epsg, 2222);
    assert_near(z_unit, 0.3048, 1e-12);
}

// The same point must come out of both.
static void assert_is_system(const char *text, int epsg, double x, double y) {
    Georeference place = {.x = x, .y = y, .dx = 1, .dy = -1};
    Error error;
    double degrees[2];
    assert_true(crs_set_epsg(&place, epsg, NULL, &error));
    Grid grid = grid_at(place);
    LonLat *lonlat = lonlat_new(&grid, &error);
    assert_true(lonlat_from_world(lonlat, (double[]){0, 0}, degrees, &error));
    lonlat_free(lonlat);
    assert_true(crs_set_text(&place, text, NULL, &error));
    grid = grid_at(place);
    assert_converts(&grid, (double[]){0, 0}, degrees);
}

TEST(the_prj_of_arcinfo_is_read_on_many_lines_or_one) {
    assert_is_system("Projection UTM\nZone 33\nDatum WGS84\nYshift 10000000.0\n", 32733, 4e5, 7e6);
    assert_is_system("projection stateplane fipszone 403 datum nad83 units feet", 2227, 6e6, 2e6);
    assert_is_system(
        "Projection ALBERS\nDatum NAD83\nParameters\n29 30 0\n45 30 0\n-96 0 0\n23 0 0\n0\n0", 5070,
        1e6, 2e6);
    assert_is_system("Projection TRANSVERSE Spheroid WGS84 Parameters 0.9996 /* scale factor "
                     "-2 60 0.0 /* 1st meridian 0 0 0 /* latitude 500000 /* easting 0 /* northing",
                     32630, 4e5, 5e6);
    Georeference place = {0};
    double z_unit = 1;
    Error error;
    assert_true(
        crs_set_text(&place, "Projection UTM Zone 10 Datum NAD83 Zunits FEET", &z_unit, &error));
    assert_int_equal(place.epsg, 26910);
    assert_near(z_unit, 0.3048006, 1e-7);
    assert_false(crs_set_text(&place, "Projection UTM Zone 10 Datum NAD83 Xshift 5", NULL, &error));
    assert_false(
        crs_set_text(&place, "Projection ALBERS Datum NAD83 Parameters 1 2", NULL, &error));
    assert_contains(error.message, "--epsg");
}

TEST(what_is_no_map_is_refused) {
    Georeference place = {0};
    Error error;
    assert_false(crs_set_epsg(&place, 5703, NULL, &error));
    assert_contains(error.message, "not that of a map");
    assert_false(crs_set_text(&place, "PROJCS[\"cut", NULL, &error));
    assert_contains(error.message, "--epsg");
    assert_false(crs_is_known(&place));
}

// Of 10 degrees east and 50 north in that system; NAN if it cannot be converted.
static double longitude_in(const char *system) {
    Georeference place = {.x = 10, .y = 50, .dx = .01, .dy = -.01};
    Error error;
    if (!crs_set_text(&place, system, NULL, &error)) {
        return NAN;
    }
    Grid grid = grid_at(place);
    double degrees[2];
    LonLat *lonlat = lonlat_new(&grid, &error);
    bool is_converted = lonlat && lonlat_from_world(lonlat, (double[]){0, 0}, degrees, &error);
    lonlat_free(lonlat);
    return is_converted ? degrees[0] : NAN;
}

#define ON_BESSEL "+proj=longlat +ellps=bessel"

TEST(a_system_opens_no_file_that_it_names_by_a_path) {
    static const char *const around_path[][2] = {
        {ON_BESSEL " +nadgrids=", ""},
        {ON_BESSEL " +nadgrids=@null,", ""},
        {ON_BESSEL " +nadgrids=.//../../../../..", ""},
        {ON_BESSEL " +geoidgrids=", ""},
        {"+init=", ":1"},
        {"proj=hgridshift grids=", ""},
        {"proj=tinshift file=", ""},
        {"GEOGCS[\"a\",DATUM[\"b\",SPHEROID[\"c\",6377397,299],EXTENSION[\"PROJ4_GRIDS\",\"",
         "\"]],PRIMEM[\"Greenwich\",0],UNIT[\"degree\",0.0174532925199433]]"},
        {"GEOGCS[\"a\",DATUM[\"b\",SPHEROID[\"c\",6377397,299]],PRIMEM[\"Greenwich\",0],"
         "UNIT[\"degree\",0.0174532925199433],EXTENSION[\"PROJ4\",\"+proj=tinshift +file=",
         "\"]]"},
    };
    char path[] = "/tmp/knoll-grid-XXXXXX";
    close(mkstemp(path));
    int watch = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watch, path, IN_OPEN) >= 0);
    int opened = 0;
    for (int i = 0; i < COUNT_OF(around_path); i++) {
        char *system = text_format("%s%s%s", around_path[i][0], path, around_path[i][1]);
        longitude_in(system);
        if (read(watch, (char[4096]){0}, 4096) > 0) {
            print_error("opened by %s\n", system);
            opened++;
        }
        free(system);
    }
    close(watch);
    unlink(path);
    assert_int_equal(opened, 0);
}

TEST(a_grid_that_is_installed_with_proj_shifts_the_datum) {
    assert_near(longitude_in(ON_BESSEL " +nadgrids=BETA2007.gsb"), 9.9988, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_projected_world_converts_to_longitude_and_latitude),
        cmocka_unit_test(a_world_in_degrees_may_cross_the_date_line),
        cmocka_unit_test(a_world_with_no_system_has_no_longitude),
        cmocka_unit_test(a_prj_without_codes_comes_back_as_its_code),
        cmocka_unit_test(a_system_with_no_code_is_kept),
        cmocka_unit_test(a_compound_code_gives_its_map_and_its_unit_of_height),
        cmocka_unit_test(the_prj_of_arcinfo_is_read_on_many_lines_or_one),
        cmocka_unit_test(what_is_no_map_is_refused),
        cmocka_unit_test(a_system_opens_no_file_that_it_names_by_a_path),
        cmocka_unit_test(a_grid_that_is_installed_with_proj_shifts_the_datum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
