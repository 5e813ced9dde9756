// The config file, and the projector's alignment.
#include "client-vr/floor/alignment.h"
#include "client-vr/floor/config.h"
#include "common/base/numeric.h"
#include "common/terrain/material.h"

#include "tests/unit/support/expect.h"

#include <stdlib.h>

static bool parse(const char *text, Config *config, Error *error) {
    Buffer buffer = {0};
    buffer_append(&buffer, text, strlen(text));
    bool is_read = config_parse(&buffer, config, error);
    buffer_free(&buffer);
    return is_read;
}

TEST(the_printed_config_reads_back_as_the_defaults) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    config_print(out);
    fclose(out);
    static Config printed, empty;
    Error error;
    assert_true(parse(text, &printed, &error));
    assert_true(parse("", &empty, &error));
    assert_memory_equal(&printed, &empty, sizeof empty);
    assert_contains(text, "\ncolumns = 6\n");
    assert_string_equal(empty.world.floor, "main");
    free(text);
}

TEST(settings_are_read_as_people_type_them) {
    Config config;
    Error error;
    assert_true(parse("\xef\xbb\xbf[Output left]\r\ntiles = 0-3\r\n[FLOOR]\r\nColumns: 4 # wide\r\n"
                      "tile = 0,305\r\n[world]\r\nmaterial = sand\r\n[output]\r\ntiles = 4-7\r\n"
                      "[floor]\r\nrows = 2\r\n[sound]\r\nverbose = Yes\r\n",
                      &config, &error));
    assert_int_equal(config.sensing.layout.columns, 4);
    assert_int_equal(config.sensing.layout.rows, 2);
    assert_near(config.sensing.layout.tile, 0.305, 0);
    assert_int_equal(config.world.material, MATERIAL_SAND);
    assert_int_equal(config.output_count, 2);
    assert_string_equal(config.outputs[1].tiles, "4-7");
    assert_true(config.sound.verbose);
}

TEST(a_mistake_is_told_with_its_line) {
    static const char *const cases[][2] = {
        {"columns = 4", "line 1: 'columns' needs a heading"},
        {"\n[flor]", "line 2: [flor] is not a heading"},
        {"[floor]\n\ncolumns = 99", "line 3: 'columns'"},
        {"[floor]\ncolums = 4", "line 2: 'colums' is not a setting here"},
        {"[floor]\nrows = 2\n[floor]\nrows = 3", "line 4: 'rows' has been given already"},
        {"[floor]\ntile = wide", "line 2: 'tile' takes a number"},
        {"[world]\nmaterial = lava", "line 2: 'material'"},
        {"[world]\nfloor = a/b", "line 2: "},
        {"[output]\ntiles = 0-7\n[floor]\nrows = 1", "the [output] at line 1: "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Config config;
        Error error;
        assert_false(parse(cases[i][0], &config, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static double side_of_line(const double *from, const double *to, Point point) {
    return (to[0] - from[0]) * (point.y - from[1]) - (to[1] - from[1]) * (point.x - from[0]);
}

// A bilinear warp would put the corners right too, but would bend the diagonals.
static void assert_perspective(const Alignment *alignment, double x, double y) {
    Homography forward = alignment_homography(alignment);
    Homography back = homography_inverse(&forward);
    const double(*corners)[2] = alignment->corners;
    for (int i = 0; i < ALIGNMENT_CORNERS; i++) {
        Point corner = homography_apply(&forward, i == 1 || i == 2, i >= 2);
        assert_near(hypot(corner.x - corners[i][0], corner.y - corners[i][1]), 0, 1e-9);
    }
    assert_near(side_of_line(corners[0], corners[2], homography_apply(&forward, x, x)), 0, 1e-9);
    Point seen = homography_apply(&forward, x, y);
    Point again = homography_apply(&back, seen.x, seen.y);
    assert_near(hypot(again.x - x, again.y - y), 0, 1e-9);
    assert_true(back.rows[2][0] * seen.x + back.rows[2][1] * seen.y + back.rows[2][2] > 0);
}

TEST(any_convex_corners_give_a_true_perspective) {
    uint64_t random = 1;
    int sound = 0;
    for (int round = 0; round < 2000; round++) {
        Alignment alignment;
        for (int i = 0; i < 2 * ALIGNMENT_CORNERS; i++) {
            alignment.corners[i / 2][i % 2] = random_fraction(&random);
        }
        if (alignment_is_sound(&alignment)) {
            assert_perspective(&alignment, random_fraction(&random), random_fraction(&random));
            sound++;
        }
    }
    // Four random points are convex 25 times in 36, and then in order once in three.
    assert_in_range(sound, 380, 530);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_printed_config_reads_back_as_the_defaults),
        cmocka_unit_test(settings_are_read_as_people_type_them),
        cmocka_unit_test(a_mistake_is_told_with_its_line),
        cmocka_unit_test(any_convex_corners_give_a_true_perspective),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
