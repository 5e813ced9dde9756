// ASCII grids, points and matrices, as programs write them and as people type them.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/format.h"
#include "tests/unit/support/files.h"

#include "tests/unit/support/wire.h"

#define CORNER "xllcorner 100\nyllcorner 200\ncellsize 2\n"
#define HEADER "ncols 2\nnrows 3\n" CORNER

// Every file of a test below is this ground, unless it says otherwise.
static const double ground[3][2] = {{1003.5, -6}, {2, 5.25}, {1, 4}};

typedef struct {
    const char *name, *text;
} File;

static Imported import_text(const char *text, ImportOptions options) {
    return import_bytes(text, strlen(text), options);
}

static void assert_text_refused(const char *text, ImportOptions options, const char *words) {
    assert_import_refused(text, strlen(text), options, words);
}

static void assert_is_ground(const Imported *imported) {
    for (int i = 0; i < 6; i++) {
        assert_near(imported_height(imported, i % 2, i / 2), ground[i / 2][i % 2], 0);
    }
    assert_int_equal(terrain_grid(imported->terrain)->width, 2);
    assert_int_equal(terrain_grid(imported->terrain)->height, 3);
}

// Its north-west sample is at 101, 205, and its cells are 2 m.
static void assert_are_placed_ground(const File *files, int count) {
    for (int i = 0; i < count; i++) {
        print_message("# %s\n", files[i].name);
        Imported imported = import_text(files[i].text, options_named(files[i].name));
        assert_is_ground(&imported);
        const Grid *grid = terrain_grid(imported.terrain);
        assert_near(grid->cell_x, 2, 0);
        assert_near(grid->cell_y, 2, 0);
        assert_near(grid->place.x, 101, 0);
        assert_near(grid->place.y, 205, 0);
        terrain_free(imported.terrain);
    }
}

TEST(a_grid_is_the_same_however_it_is_typed) {
    static const File files[] = {
        {"clean.asc", HEADER "NODATA_value -9999\n1003.5 -6\n2 5.25\n1 4\n"},
        {"wrapped.png", HEADER "1003.5 -6 2\n\n5.25\n1 4"},
        {"windows", "\xef\xbb\xbfNCOLS\t2\r\nNROWS\t3\r\nXLLCENTER 101\r\nYLLCENTER 201\r\n"
                    "CELLSIZE 2,0\r\n 1003,5 -6\r\n 2 5,25\r\n 1 4\r\n\x1a"},
        {"titled.txt", "North field, 2 by 3\r\r" CORNER "nrows 3\rncols 2\r1003.5 -6\r2 5.25\r1 4"},
        {"sheet.csv", "ncols;2\nnrows;3\nxllcorner;100\nyllcorner;200\ncellsize;2\n;\n"
                      "1.003,5;-6\n2;5,25\n1;4\n;\n"},
        {"fortran.asc", HEADER ".10035D+04 -.6E1 2. +5.25 1 4\n"},
        {"grass.txt", "north: 206\nsouth: 200\neast: 104\nwest: 100\nrows: 3\ncols: 2\n"
                      "multiplier: 0.25\n4014 -24\n8 21\n4 16\n"},
    };
    assert_are_placed_ground(files, COUNT_OF(files));
}

TEST(points_are_the_same_in_any_order_and_dress) {
    static const File files[] = {
        {"rows.xyz", "101 205 1003.5\n103 205 -6\n101 203 2\n103 203 5.25\n101 201 1\n103 201 4"},
        {"shuffled", "103,201,4\n101,205,1003.5\n103,203,5.25\n101,201,1\n103,205,-6\n101,203,2"},
        {"sheet.CSV", "\xef\xbb\xbfSurvey 12, page 3;;\r\n\r\nX;Y;Z\r\n101;205;1.003,5\r\n;;\r\n"
                      "103;205;\xe2\x88\x92"
                      "6\r\n101;203;2\r\n103;203;5,25\r\n101;201;1\r\n103;201;4\r\n"},
        {"named.csv",
         "id,Elevation (m),\"Northing\",Easting,remark\n1,\"1,003.5\",205,101,\"a, b\"\n"
         "2,-6,205,103,\n3,2,203,101,\n4,5.25,203,103,\n5,1,201,101,\n6,4,201,103,\n"},
        {"repeated.xyz", "# x y z\n101 205 1003.5 # cairn\n103 205 -6\n101 203 2\n103 203 5.25\n"
                         "101 201 1\n103 201 4\n103 201 4\n"},
    };
    assert_are_placed_ground(files, COUNT_OF(files));
}

TEST(a_matrix_is_the_same_under_headers_and_labels) {
    static const char *const texts[] = {
        "1003.5,-6\n2,5.25\n1,4\n",
        "North field\n\n1003,5\t-6\n2\t5,25\n1\t4\n",
        "\"\",\"V1\",\"V2\"\n\"1\",1003.5,-6\n\"2\",2,5.25\n\"3\",1,4\n",
        ",0,1\n0,1003.5,-6\n1,2,5.25\n2,1,4\n",
        ";;;\n;1003,5;-6;\n;2;5,25;\n;1;4;\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Imported imported = import_text(texts[i], options_named("a.csv"));
        assert_is_ground(&imported);
        assert_contains(imported.notes, "matrix of 2x3");
        terrain_free(imported.terrain);
    }
}

TEST(a_matrix_lies_where_its_header_and_labels_say) {
    static const char *const texts[] = {
        "y\\x,100,110,120\n205,9,1,4\n203,2,7,3\n201,5,8,6\n",
        ";100,0;110,0;120,0\n201;5;8;6\n203;2;7;3\n205;9;1;4\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Imported imported = import_text(texts[i], options_named("a.csv"));
        const Grid *grid = terrain_grid(imported.terrain);
        assert_near(imported_height(&imported, 0, 0), 9, 0);
        assert_near(imported_height(&imported, 2, 2), 6, 0);
        assert_near(grid->cell_x, 10, 0);
        assert_near(grid->cell_y, 2, 0);
        assert_near(grid->place.x, 100, 0);
        assert_near(grid->place.y, 205, 0);
        terrain_free(imported.terrain);
    }
}

TEST(units_in_the_names_of_columns_are_heeded) {
    static const struct {
        const char *header;
        double cell, height;
    } tables[] = {
        {"x y elevation", 10, 100},
        {"X (km) Y (km) Z (m)", 10000, 100},
        {"x y height [ft]", 10, 30.48},
        {"x_ft y_ft elev_cm", 3.048, 1},
    };
    for (int i = 0; i < COUNT_OF(tables); i++) {
        char text[100];
        snprintf(text, sizeof text, "%s\n0 10 100\n10 10 1\n0 0 2\n10 0 3\n", tables[i].header);
        Imported imported = import_text(text, options_named("a.txt"));
        assert_near(terrain_grid(imported.terrain)->cell_x, tables[i].cell, 1e-9);
        assert_near(imported_height(&imported, 0, 0), tables[i].height, 1e-3);
        terrain_free(imported.terrain);
    }
    Imported sounded =
        import_text("x,y,Depth\n0,1,5\n1,1,6\n0,0,7\n1,0,8\n", options_named("a.csv"));
    assert_contains(sounded.notes, "--z-scale -1");
    terrain_free(sounded.terrain);
}

TEST(options_cut_a_matrix_out_and_turn_it) {
    ImportOptions options = options_named("a.csv");
    options.skip_rows = options.skip_cols = 1;
    options.first_row = ROW_SOUTH;
    Imported imported = import_text("7,9,8\n9,1,4\n3,2,5.25\n8,1003.5,-6\n", options);
    assert_is_ground(&imported);
    terrain_free(imported.terrain);
}

TEST(utf16_is_read_in_either_byte_order) {
    const char text[] = HEADER "1003.5 -6\r\n2 5.25\r\n1 4\r\n";
    for (int low = 0; low <= 1; low++) {
        uint8_t wide[2 * sizeof text] = {low ? 0xfe : 0xff, low ? 0xff : 0xfe};
        for (size_t i = 0; text[i]; i++) {
            wide[2 + 2 * i + low] = text[i];
        }
        Imported imported = import_bytes(wide, sizeof wide, options_named("a.txt"));
        assert_is_ground(&imported);
        terrain_free(imported.terrain);
    }
}

TEST(voids_are_kept_however_they_are_written) {
    static const File files[] = {
        {"a.asc", HEADER "NODATA_value -9999\n1 2\n3 -9999.0\n5 6\n"},
        {"a.asc", HEADER "NODATA_value -3.40282e+38\n1 2\n3 -3.4028234663852886e38\n5 6\n"},
        {"a.txt", "north: 6\nsouth: 0\neast: 4\nwest: 0\nrows: 3\ncols: 2\n1 2\n3 *\n5 6\n"},
        {"a.xyz", "0 2 1\n1 2 2\n0 1 3\n0 0 5\n1 0 6\n"},
        {"a.csv", "1,2\n3,\n5,6\n"},
        {"a.csv", "1,2\n3,#N/A\n5,6\n"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        Imported imported = import_text(files[i].text, options_named(files[i].name));
        assert_true(isnan(imported_height(&imported, 1, 1)));
        assert_int_equal(terrain_height_stats(imported.terrain).voids, 1);
        terrain_free(imported.terrain);
    }
    Imported pitted = import_text(HEADER "1 2 3 9999 5 6", options_named("a.asc"));
    assert_contains(pitted.notes, "--nodata 9999");
    terrain_free(pitted.terrain);
}

TEST(degrees_are_taken_only_from_a_file_that_says_so) {
    static const char *const texts[] = {
        "lat,lon,z\n45.005,7.005,1\n45.005,7.015,2\n44.995,7.005,3\n44.995,7.015,4\n",
        "north: 45:00:36N\nsouth: 44:59:24N\neast: 7:01:12E\nwest: 7E\nrows: 2\ncols: 2\n1 2 3 4",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Imported imported = import_text(texts[i], options_named("a.txt"));
        assert_near(imported_height(&imported, 1, 0), 2, 0);
        // At 45 degrees, one of longitude is 78,847 m and one of latitude 111,132 m.
        assert_near(terrain_grid(imported.terrain)->cell_x, 788.47, 0.01);
        assert_near(terrain_grid(imported.terrain)->cell_y, 1111.32, 0.01);
        terrain_free(imported.terrain);
    }
    assert_text_refused("ncols 2\nnrows 2\nxllcorner 7\nyllcorner 45\ncellsize 0.01\n1 2 3 4",
                        options_named("a.asc"), "give --epsg 4326");
}

TEST(a_comma_that_may_part_thousands_is_asked_about) {
    const char *text = "1,250 2,500\n3,750 4,125\n";
    ImportOptions options = options_named("a.txt");
    assert_text_refused(text, options, "--decimal comma or --decimal point");
    for (options.decimal = DECIMAL_POINT; options.decimal <= DECIMAL_COMMA; options.decimal++) {
        Imported imported = import_text(text, options);
        assert_near(imported_height(&imported, 1, 0), options.decimal ? 2.5 : 2500, 0);
        terrain_free(imported.terrain);
    }
}

TEST(faults_are_named_by_their_line_and_cause) {
    static const struct {
        const char *name, *text, *words;
    } faults[] = {
        {"a.asc", HEADER "1 2\n3 4\n5\n", "it has 5 heights of the 2x3"},
        {"a.asc", HEADER "1 2\n3 4\n5 6\n7\n", "line 9: \"7\" is one more"},
        {"a.asc", HEADER "1 2\n3 4m\n5 6\n", "line 7: \"4m\", in column 2, is not a number"},
        {"a.asc", HEADER, "no heights follow"},
        {"a.asc", "ncols 2\n" CORNER "1 2\n", "no nrows"},
        {"a.asc", "ncols 2.5\nnrows 2\n" CORNER "1 2\n", "line 1: \"2.5\" is not a count"},
        {"a.asc", "ncols 2000000000\nnrows 2000000000\n" CORNER "1 2\n", "2000000000x2000000000"},
        {"a.xyz", "0 0 1\n1 0 2\n0 1 3\n1 1 4\n1 1 5\n", "line 5: the point at 1, 1"},
        {"a.xyz", "0 0 1\n1 0 2\n0 1 3\n1 1\n", "line 4: it has 2 columns"},
        {"a.xyz", "0.3 7.1 1\n4.9 2.2 2\n1.7 9.8 3\n8.4 0.6 4\n3.3 5.5 5\n", "gdal_grid"},
        {"a.xyz", "0 0 1\n1 0 2\n2 0 3\n", "all have one y"},
        {"a.csv", "x,y,z\n0,0,#DIV/0!\n1,0,2\n0,1,3\n1,1,4\n", "line 2: \"#DIV/0!\""},
        {"a.xyz", "(1) 0 (2)\n0 0 1\n1 0 2\n0 1 3\n1 1 4\n", "line 1: \"(1)\""},
        {"a.csv", "x,y\n0,0\n1,0\n", "no column has heights"},
        {"a.csv", "5,9\n7,3\n4\n", "line 3 has 1 columns"},
        {"a.csv", "x,y,z\n", "no rows of numbers"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        assert_text_refused(faults[i].text, options_named(faults[i].name), faults[i].words);
    }
}

static void append_point(Buffer *text, double x, double y, int z, const char *separator) {
    char *line = text_format("%.3f%s%.3f%s%d\n", x, separator, y, separator, z);
    buffer_append(text, line, strlen(line));
    free(line);
}

// The larger files span several of the reader's chunks, and several bands of tiles.
TEST(shuffled_points_with_rounded_coordinates_find_their_places) {
    static const char *const separators[] = {" ", ",", ";", "\t", " , "};
    for (uint64_t turn = 0; turn < 20; turn++) {
        uint64_t seed = turn << 32;
        int width = 2 + random_below(&seed, 90);
        int height = 2 + random_below(&seed, 90);
        double cell = 0.3 + random_below(&seed, 100000) / 3001.0;
        int count = width * height;
        Buffer text = {0};
        for (int i = 0; i < count; i++) {
            int at = (int)((i * INT64_C(7919) + turn) % count); // a prime, so each comes once
            int row = at / width;
            append_point(&text, 612345.678 + at % width * cell, 5e6 - row * cell, at,
                         separators[turn % COUNT_OF(separators)]);
        }
        Imported imported = import_bytes(text.bytes, text.size, options_named("points"));
        for (int i = 0; i < count; i++) {
            assert_near(imported_height(&imported, i % width, i / width), i, 0);
        }
        assert_near(terrain_grid(imported.terrain)->cell_x, cell, 0.001);
        terrain_free(imported.terrain);
        buffer_free(&text);
    }
}

TEST(a_grid_may_be_one_line_of_megabytes) {
    Buffer text = {0};
    const char header[] = "ncols 300\nnrows 300\n" CORNER;
    buffer_append(&text, header, strlen(header));
    for (int i = 0; i < 300 * 300; i++) {
        char number[32];
        buffer_append(&text, number, snprintf(number, sizeof number, "%25.1f", i % 1000 + 0.5));
    }
    Imported imported = import_bytes(text.bytes, text.size, options_named("a.asc"));
    assert_near(imported_height(&imported, 299, 299), 999.5, 0);
    assert_near(terrain_height_stats(imported.terrain).mean, 500, 1e-9);
    terrain_free(imported.terrain);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_the_same_however_it_is_typed),
        cmocka_unit_test(points_are_the_same_in_any_order_and_dress),
        cmocka_unit_test(a_matrix_is_the_same_under_headers_and_labels),
        cmocka_unit_test(a_matrix_lies_where_its_header_and_labels_say),
        cmocka_unit_test(units_in_the_names_of_columns_are_heeded),
        cmocka_unit_test(options_cut_a_matrix_out_and_turn_it),
        cmocka_unit_test(utf16_is_read_in_either_byte_order),
        cmocka_unit_test(voids_are_kept_however_they_are_written),
        cmocka_unit_test(degrees_are_taken_only_from_a_file_that_says_so),
        cmocka_unit_test(a_comma_that_may_part_thousands_is_asked_about),
        cmocka_unit_test(faults_are_named_by_their_line_and_cause),
        cmocka_unit_test(shuffled_points_with_rounded_coordinates_find_their_places),
        cmocka_unit_test(a_grid_may_be_one_line_of_megabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
