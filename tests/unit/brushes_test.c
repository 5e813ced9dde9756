// Sharpen, noise, terrace, ramp and stamp, against their formulas.
#include "common/base/angle.h"
#include "common/base/memory.h"
#include "common/ops/parts/stamp_image.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/stamps.h"

#include "tests/unit/support/expect.h"

enum {
    WIDTH = 150,
    HEIGHT = 100,
};

// Rough ground with cells of 2 by 3 m: as it was, and as it is.
typedef struct {
    Landscape land;
    Terrain *terrain;
} Plot;

static Plot plot_new(double relief, uint64_t seed) {
    Plot plot = {.land = landscape_flat(WIDTH, HEIGHT, 2, 3)};
    landscape_roughen(&plot.land, relief, &seed);
    plot.terrain = landscape_terrain(&plot.land);
    return plot;
}

static void plot_free(Plot *plot) {
    terrain_free(plot->terrain);
    landscape_free(&plot->land);
}

#define APPLY(plot, ...) apply_and_free(&(plot).terrain, op_literal(&(plot).land.grid, __VA_ARGS__))

static double change_at(const Plot *plot, int x, int y) {
    return height_at(plot->terrain, x, y) - *landscape_at(&plot->land, x, y);
}

TEST(sines_and_cosines_agree_with_libm_and_are_exact_at_right_angles) {
    for (int tenths = -3600; tenths <= 3600; tenths++) {
        double tolerance = tenths % 900 == 0 ? 0 : 2e-15;
        double sine = sin(tenths / 1800.0 * M_PI);
        double cosine = cos(tenths / 1800.0 * M_PI);
        assert_near(sine_of_degrees(tenths / 10.0), tolerance ? sine : round(sine), tolerance);
        assert_near(cosine_of_degrees(tenths / 10.0), tolerance ? cosine : round(cosine),
                    tolerance);
    }
}

TEST(on_gentle_ground_sharpen_does_the_opposite_of_smooth) {
    Plot smoothed = plot_new(0.1, 1);
    Plot sharpened = plot_new(0.1, 1);
    const char *brush = "'at': [[128, 192]], 'inner': 30, 'outer': 110, 'strength': 0.8";
    APPLY(smoothed, "{'op': 'smooth', %s}", brush);
    APPLY(sharpened, "{'op': 'sharpen', %s}", brush);
    double most = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH;
        int y = at / WIDTH;
        assert_near(change_at(&sharpened, x, y), -change_at(&smoothed, x, y), 0.0003);
        most = fmax(most, change_at(&sharpened, x, y));
    }
    assert_true(most > 0.005);
    plot_free(&smoothed);
    plot_free(&sharpened);
}

TEST(sharpen_held_down_stays_near_the_ground_that_it_began_with) {
    for (int outer = 5; outer < 200; outer *= 3) {
        Plot plot = plot_new(10, outer);
        for (int i = 0; i < 150; i++) {
            APPLY(plot, "{'op': 'sharpen', 'at': [[128, 192]], 'outer': %d}", outer);
        }
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int x = at % WIDTH;
            int y = at / WIDTH;
            assert_near(change_at(&plot, x, y), 0, outer / 4.0);
        }
        plot_free(&plot);
    }
}

TEST(noise_is_one_fixed_field_times_the_weight_and_its_opposite_cancels_it) {
    const char *bumps = "'op': 'noise', 'wavelength': 25";
    Plot field = plot_new(0, 1);
    APPLY(field, "{%s, 'seed': 7, 'at': [[0, 0]], 'inner': 999, 'outer': 999, 'amount': 1}", bumps);
    HeightStats stats = terrain_height_stats(field.terrain);
    assert_true(stats.min >= -1 && stats.min < -0.5 && stats.max > 0.5 && stats.max <= 1);

    Plot plot = plot_new(30, 2);
    uint64_t start = terrain_hash(plot.terrain);
    const char *brush = "'at': [[130.3, 190.7, 0.5]], 'inner': 5, 'outer': 93";
    APPLY(plot, "{%s, %s, 'seed': 7, 'amount': 3.3}", bumps, brush);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH;
        int y = at / WIDTH;
        double weight = 0.5 * brush_weight(hypot(x * 2 - 130.3, y * 3 - 190.7), 5, 93);
        assert_near(change_at(&plot, x, y), weight * 3.3 * change_at(&field, x, y), 0.0004);
    }
    APPLY(plot, "{%s, %s, 'seed': 7, 'amount': -3.3}", bumps, brush);
    assert_int_equal(terrain_hash(plot.terrain), start);
    APPLY(plot, "{%s, %s, 'seed': 7, 'amount': 3.3}", bumps, brush);
    APPLY(plot, "{%s, %s, 'seed': 8, 'amount': -3.3}", bumps, brush);
    assert_int_not_equal(terrain_hash(plot.terrain), start);
    plot_free(&plot);
    plot_free(&field);
}

TEST(terrace_blends_toward_level_steps_with_smooth_risers) {
    Plot plot = plot_new(30, 3);
    APPLY(plot, "{'op': 'terrace', 'at': [[128, 192]], 'inner': 40, 'outer': 120, 'spacing': 7, "
                "'offset': 1.5, 'sharpness': 0.75, 'strength': 0.9}");
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH;
        int y = at / WIDTH;
        double before = *landscape_at(&plot.land, x, y);
        double below = 1.5 + 7 * floor((before - 1.5) / 7);
        double u = clamp(((before - below) / 7 - 0.375) / 0.25, 0, 1);
        double share = 0.9 * brush_weight(hypot(x * 2 - 128, y * 3 - 192), 40, 120);
        assert_near(change_at(&plot, x, y), share * (below + 7 * u * u * (3 - 2 * u) - before),
                    0.0002);
    }
    APPLY(plot, "{'op': 'terrace', 'at': [[0, 0]], 'inner': 999, 'outer': 999, 'spacing': 7, "
                "'offset': 0.00001, 'sharpness': 1}");
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH;
        int y = at / WIDTH;
        assert_near(remainder(height_at(plot.terrain, x, y), 7), 0, 0);
    }
    plot_free(&plot);
}

TEST(ramp_takes_the_height_of_the_nearest_point_of_its_line) {
    Plot plot = plot_new(30, 4);
    APPLY(plot, "{'op': 'ramp', 'from': [-20, 30, -5], 'to': [220, 210, 40], 'inner': 6, "
                "'outer': 25}");
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH;
        int y = at / WIDTH;
        double along = clamp(0.8 * (x * 2 + 20) + 0.6 * (y * 3 - 30), 0, 300);
        double distance = hypot(x * 2 + 20 - 0.8 * along, y * 3 - 30 - 0.6 * along);
        double gap = -5 + 45 * along / 300 - *landscape_at(&plot.land, x, y);
        assert_near(change_at(&plot, x, y), brush_weight(distance, 6, 25) * gap,
                    distance > 25 ? 0 : 0.0004);
    }
    plot_free(&plot);
}

TEST(a_ramp_of_no_length_levels) {
    Plot ramped = plot_new(30, 5);
    Plot levelled = plot_new(30, 5);
    const char *rest = "'inner': 9, 'outer': 40, 'strength': 0.5";
    APPLY(ramped, "{'op': 'ramp', 'from': [128, 192, 8], 'to': [128, 192, 50], %s}", rest);
    APPLY(levelled, "{'op': 'level', 'at': [[128, 192]], 'height': 8, %s}", rest);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH;
        int y = at / WIDTH;
        assert_near(change_at(&ramped, x, y), change_at(&levelled, x, y), 0.0003);
    }
    plot_free(&ramped);
    plot_free(&levelled);
}

static double stamp_change(const char *mode, double relief, double ground) {
    if (strcmp(mode, "add") == 0) {
        return relief;
    }
    return (strcmp(mode, "max") == 0 ? fmax : fmin)(-9 + relief, ground) - ground;
}

TEST(stamp_turns_its_image_clockwise_and_fills_the_brush_with_it) {
    static const char *const modes[] = {"add", "max", "min"};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        Plot plot = plot_new(10, 6);
        APPLY(plot,
              "{'op': 'stamp', 'at': [[128, 192, 0.75]], 'inner': 50, 'outer': 80, 'image': '%s', "
              "'amount': 20, 'angle': 120, 'mode': '%s', 'height': -9}",
              test_stamp_hash(), modes[i]);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int x = at % WIDTH;
            int y = at / WIDTH;
            double distance = hypot(x * 2 - 128, y * 3 - 192);
            double heading = atan2(x * 2 - 128, 192 - y * 3) - 120 * M_PI / 180;
            double shade = test_stamp_shade(4 + distance / 40 * sin(heading),
                                            2 - distance / 40 * cos(heading));
            double change = stamp_change(modes[i], 20 * shade, *landscape_at(&plot.land, x, y));
            assert_near(change_at(&plot, x, y), 0.75 * brush_weight(distance, 50, 80) * change,
                        0.0004);
        }
        plot_free(&plot);
    }
}

static Buffer image_of(const Landscape *land) {
    Terrain *terrain = landscape_terrain(land);
    Buffer bytes = {0};
    Error error;
    assert_true(stamp_image_make(terrain, &bytes, NULL, &error));
    terrain_free(terrain);
    return bytes;
}

TEST(an_image_runs_from_its_lowest_ground_to_its_highest_and_must_be_whole) {
    Landscape land = landscape_flat(3, 2, 1, 1);
    memcpy(land.metres, (double[]){-10, 0, 40, NAN, 20, 30}, 6 * sizeof(double));
    Buffer bytes = image_of(&land);
    const uint16_t wanted[] = {3, 2, 0, 13107, 65535, 0, 39321, 52428};
    assert_int_equal(bytes.size, sizeof wanted);
    assert_memory_equal(bytes.bytes, wanted, sizeof wanted);
    Error error;
    assert_non_null(stamp_image_in(&bytes, &error));
    while (bytes.size-- > 0) {
        assert_null(stamp_image_in(&bytes, &error));
    }
    buffer_free(&bytes);
    landscape_free(&land);
}

TEST(a_large_image_shrinks_evenly) {
    Landscape land = landscape_flat(1500, 30, 1, 1);
    for (int i = 0; i < 1500 * 30; i++) {
        land.metres[i] = i % 1500;
    }
    Buffer bytes = image_of(&land);
    const StampImage *image = stamp_image_in(&bytes, &(Error){0});
    assert_int_equal(image->width, 1024);
    assert_int_equal(image->height, 20);
    for (int i = 0; i < 1024 * 20; i++) {
        double centre = (i % 1024 + 0.5) * 1500 / 1024 - 0.5;
        assert_near(image->levels[i] * 1499.0 / STAMP_WHITE, centre, 0.12);
    }
    buffer_free(&bytes);
    landscape_free(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines_agree_with_libm_and_are_exact_at_right_angles),
        cmocka_unit_test(on_gentle_ground_sharpen_does_the_opposite_of_smooth),
        cmocka_unit_test(sharpen_held_down_stays_near_the_ground_that_it_began_with),
        cmocka_unit_test(noise_is_one_fixed_field_times_the_weight_and_its_opposite_cancels_it),
        cmocka_unit_test(terrace_blends_toward_level_steps_with_smooth_risers),
        cmocka_unit_test(ramp_takes_the_height_of_the_nearest_point_of_its_line),
        cmocka_unit_test(a_ramp_of_no_length_levels),
        cmocka_unit_test(stamp_turns_its_image_clockwise_and_fills_the_brush_with_it),
        cmocka_unit_test(an_image_runs_from_its_lowest_ground_to_its_highest_and_must_be_whole),
        cmocka_unit_test(a_large_image_shrinks_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
