// From readings to newtons: tables, drift and faults.
#include "client-vr/floor/firmware/frame.h"
#include "client-vr/floor/sensing/gait.h"
#include "client-vr/floor/sensing/gauges.h"
#include "common/base/numeric.h"
#include "tests/unit/support/expect.h"

static const Curve defaults[CORNER_COUNT];
static Calibration calibration;

// Returns the tile's force after so many seconds of these forces on its sensors.
static double hold(Gauges *gauges, const double *forces, double seconds, float *newtons) {
    uint16_t readings[CORNER_COUNT];
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        readings[corner] = (uint16_t)lround(1023 * forces[corner] / (forces[corner] + 200));
    }
    int frame = 0;
    do {
        gauges_read(gauges, defaults, readings, newtons);
    } while (++frame < seconds * FRAME_RATE);
    return (double)newtons[0] + newtons[1] + newtons[2] + newtons[3];
}

static double hold_evenly(Gauges *gauges, double each, double seconds) {
    return hold(gauges, (double[]){each, each, each, each}, seconds, (float[CORNER_COUNT]){0});
}

TEST(drift_is_followed_and_a_person_standing_is_not) {
    Gauges gauges = {0};
    for (int second = 0; second < 100; second++) {
        assert_true(hold_evenly(&gauges, 8 + 0.1 * second, 1) < 5);
    }
    assert_near(hold_evenly(&gauges, 18 + 50, 120), 200, 5);
    assert_near(hold_evenly(&gauges, 18 + 8, 1), 32, 5); // the sensors have crept meanwhile
    assert_near(hold_evenly(&gauges, 18 + 8, 30), 0, 0);
    assert_near(hold_evenly(&gauges, 10, 3), 0, 0);
    assert_near(hold_evenly(&gauges, 10 + 50, 0), 200, 10);
}

TEST(a_dead_or_stuck_sensor_is_stood_in_for_until_it_recovers) {
    Gauges gauges = {0};
    float newtons[CORNER_COUNT];
    hold_evenly(&gauges, 0, 0);
    assert_near(hold(&gauges, (double[]){0, 100, 200, 100}, 1, newtons), 600, 5);
    assert_int_equal(gauges.corners[0].fault, FAULT_DEAD);
    assert_near(hold(&gauges, (double[]){150, 0, 0, 0}, 1, newtons), 150, 2);
    assert_int_equal(gauges.corners[0].fault, FAULT_NONE);
    assert_near(hold(&gauges, (double[]){150, 0, 0, 0}, 3, newtons), 0, 0);
    assert_int_equal(gauges.corners[0].fault, FAULT_STUCK);
    assert_near(hold(&gauges, (double[]){150, 50, 50, 50}, 1, newtons), 200, 3);
    assert_near(hold(&gauges, (double[]){0, 0, 0, 1e9}, 0, newtons), 0, 0);
    assert_true(gauges.corners[0].fault == FAULT_NONE && gauges.corners[3].fault == FAULT_STUCK);
}

TEST(a_crowd_on_shaking_tiles_is_no_fault) {
    Layout layout = layout_default();
    static Gauges gauges[36];
    uint64_t seed = 1;
    for (int frame = 0; frame < 8 * FRAME_RATE; frame++) {
        Forces forces;
        gait_crowd(&layout, 4, (double)frame / FRAME_RATE, &forces);
        for (int tile = 0; tile < 36; tile++) {
            uint16_t readings[CORNER_COUNT];
            double shake = 1 + 0.1 * sin(frame * 1.5);
            for (int corner = 0; corner < CORNER_COUNT; corner++) {
                double force = 6 + forces.corners[tile][corner] * shake;
                readings[corner] =
                    (uint16_t)(1023 * force / (force + 200) + 3 * random_fraction(&seed));
            }
            gauges_read(&gauges[tile], defaults, readings, (float[CORNER_COUNT]){0});
            for (int corner = 0; corner < CORNER_COUNT; corner++) {
                assert_int_equal(gauges[tile].corners[corner].fault, FAULT_NONE);
            }
        }
    }
}

static bool parse(const char *words, Error *error) {
    Buffer text = {0};
    buffer_append(&text, words, strlen(words));
    Layout layout = layout_default();
    bool is_good = calibration_parse(&text, &layout, &calibration, error);
    buffer_free(&text);
    return is_good;
}

TEST(a_table_passes_through_its_points_and_moves_with_a_tare) {
    Error error;
    assert_true(
        parse("tile,corner,reading,newtons\n7,SE,700,300\n7,se,40,0\n7,se,400,60\n", &error));
    Curve *curve = &calibration.curves[7][3];
    assert_near(curve_newtons(curve, 40), 0, 1e-9);
    assert_near(curve_newtons(curve, 400), 60, 1e-9);
    assert_near(curve_newtons(curve, 700), 300, 1e-9);
    for (int reading = 0; reading < 1022; reading++) {
        assert_true(curve_newtons(curve, reading) < curve_newtons(curve, reading + 1));
    }
    curve_tare(curve, 80);
    assert_near(curve_newtons(curve, 80), 0, 1e-9);
    assert_true(curve->count == 3 && curve->points[1].reading > 400 &&
                curve->points[1].newtons == 60);
}

TEST(a_bad_table_names_its_line) {
    const char *cases[][2] = {
        {"0,nw,500,100\n0,nw,400,200\n", "line 3: it reads 400 under 200 N but 500 under 100 N"},
        {"0,north,500,100\n", "line 2: corner is \"north\""},
        {"36,nw,500,100\n", "line 2: tile is 36, and must be from 0 to 35"},
        {"0,nw,2000,100\n", "line 2: reading is 2000"},
    };
    for (int i = 0; i < 4; i++) {
        char text[128] = "tile,corner,reading,newtons\n";
        strncat(text, cases[i][0], 64);
        Error error;
        assert_false(parse(text, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drift_is_followed_and_a_person_standing_is_not),
        cmocka_unit_test(a_dead_or_stuck_sensor_is_stood_in_for_until_it_recovers),
        cmocka_unit_test(a_crowd_on_shaking_tiles_is_no_fault),
        cmocka_unit_test(a_table_passes_through_its_points_and_moves_with_a_tare),
        cmocka_unit_test(a_bad_table_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
