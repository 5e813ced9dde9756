// The installer's commands, on a floor of one board.
#include "client-vr/floor/sensing/calibration.h"
#include "client-vr/floor/sensing/installer.h"
#include "tests/rigs/floor/plug.h"
#include "tests/rigs/floor/watch.h"
#include "tests/unit/support/expect.h"

#include <unistd.h>

static Watch watch;
static Plug plug;
static char said[1 << 14];
static FILE *out;
static Error error;

static void install(void) {
    watch_prepare(&watch);
    watch.settings.layout.columns = watch.settings.layout.rows = 2;
    plug_in(&plug, watch.folder, "tty", 0);
    plug_stream(&plug);
    memset(said, 0, sizeof said);
    out = fmemopen(said, sizeof said - 1, "w");
    setbuf(out, NULL);
}

static void dismantle(void) {
    fclose(out);
    plug_out(&plug);
    watch_close(&watch);
}

// Sensors that are far from the default curve, each in its own way, under a tile of 24 N.
static void load(int tile, double kilograms) {
    for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
        double newtons = 6 + (sensor / 4 == tile ? kilograms * 9.80665 / 4 : 0);
        plug.readings[sensor] = reading_for((2 + 0.2 * sensor) * pow(newtons, 0.8));
    }
}

TEST(after_a_tare_and_two_weights_a_third_reads_true) {
    install();
    load(3, 20);
    assert_false(installer_calibrate(&watch.settings, 3, 20, out, &error));
    assert_contains(error.message, "tare it first");
    assert_int_not_equal(access(watch.settings.sensors.calibration, F_OK), 0);
    load(3, 0);
    assert_true(installer_tare(&watch.settings, out, &error));
    assert_contains(said, "Tared 16 sensors");
    assert_false(installer_calibrate(&watch.settings, 3, 20, out, &error));
    assert_contains(error.message, "tile 3's nw sensor: it feels no weight");
    for (int kilograms = 30; kilograms <= 80; kilograms += 50) {
        load(3, kilograms);
        assert_true(installer_calibrate(&watch.settings, 3, kilograms, out, &error));
    }
    load(3, 55);
    watch_open(&watch);
    WATCH_UNTIL(&watch, watch.sensed->live);
    assert_near(forces_on_tile(&watch.sensed->forces, 3), 55 * 9.80665, 15);
    assert_near(forces_on_tile(&watch.sensed->forces, 2), 0, 0);
    dismantle();
}

TEST(a_tare_leaves_out_a_tile_that_is_not_clear) {
    install();
    plug_press(&plug, 1, 700);
    assert_false(installer_tare(&watch.settings, out, &error));
    assert_contains(error.message, "4 of the 16 sensors could not be tared");
    assert_contains(said, "tile 1's se sensor reads too much");
    static Calibration calibration;
    assert_true(calibration_load(watch.settings.sensors.calibration, &watch.settings.layout,
                                 &calibration, &error));
    assert_true(calibration.curves[0][0].count == 1 && calibration.curves[1][0].count == 0);
    dismantle();
}

TEST(a_check_names_each_faulty_sensor) {
    install();
    for (int place = 0; place < 4; place++) {
        plug_press(&plug, place, 600);
    }
    assert_true(installer_check_sensors(&watch.settings, 60, out, &error));
    assert_contains(said, "All 16 sensors work");
    plug.readings[1] = 0;
    plug.noisy = 6;
    plug_press(&plug, 3, 0);
    plug.readings[15] = FRAME_FULL_SCALE;
    assert_false(installer_check_sensors(&watch.settings, 0.1, out, &error));
    assert_contains(said, "tile 0's ne sensor (board 0, input C1) is dead");
    assert_contains(said, "tile 1's sw sensor (board 0, input C6) is noisy");
    assert_contains(said, "tile 3's se sensor (board 0, input C15) is stuck");
    assert_contains(said, "tile 3's nw sensor (board 0, input C12) was never pressed");
    assert_contains(error.message, "6 of the 16 sensors");
    dismantle();
}

TEST(the_list_says_which_board_is_where) {
    install();
    assert_true(installer_list_devices(&watch.settings, out, &error));
    assert_contains(said, "a virtual port: board 0, tiles 0 1 2 3\n");
    assert_false(installer_calibrate(&watch.settings, 4, 20, out, &error));
    assert_contains(error.message, "there is no tile 4");
    dismantle();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_tare_and_two_weights_a_third_reads_true),
        cmocka_unit_test(a_tare_leaves_out_a_tile_that_is_not_clear),
        cmocka_unit_test(a_check_names_each_faulty_sensor),
        cmocka_unit_test(the_list_says_which_board_is_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
