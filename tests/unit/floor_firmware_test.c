// The real firmware, under simavr, read through a pseudo-terminal.
#include "client-vr/floor/sensing/boards.h"
#include "tests/rigs/floor/watch.h"
#include "tests/unit/support/expect.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

static Watch watch;
static Program rig;
static char device[128];

static void power_up(char *number) {
    const char *build = getenv("BUILD");
    char program[512], firmware[512];
    snprintf(program, sizeof program, "%s/release/tests/rigs/floor/board", build ? build : "build");
    snprintf(firmware, sizeof firmware, "%s/firmware/sensors.elf", build ? build : "build");
    watch_prepare(&watch);
    snprintf(device, sizeof device, "%s/tty", watch.folder);
    program_start(&rig, (char *[]){program, firmware, number, device, NULL});
    assert_int_equal(poll(&(struct pollfd){.fd = rig.output, .events = POLLIN}, 1, 60000), 1);
    assert_true(program_has_said(&rig, "ready"));
}

static BoardFrame next_frame(const Serial *serial, BoardReader *reader) {
    BoardFrame frame;
    uint8_t byte = 0;
    do {
        struct pollfd watched = {.fd = serial->descriptor, .events = POLLIN};
        assert_int_equal(poll(&watched, 1, 60000), 1);
        assert_int_equal(serial_read(serial, &byte, 1), 1);
    } while (!board_reader_push(reader, byte, &frame));
    return frame;
}

// Time is the simulated board's own, so a busy machine does not change the count.
TEST(it_sends_each_input_in_its_place_500_times_a_second) {
    power_up("22");
    Serial serial;
    Error error;
    assert_true(serial_open(&serial, device, &error));
    char script[1024];
    int size = 0;
    for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
        size += snprintf(script + size, sizeof script - size, "millivolts %d %d\n", sensor,
                         500 + 300 * sensor);
    }
    dprintf(rig.input, "%swait 0.4\nmillivolts 15 0\n", script);
    BoardReader reader = {0};
    BoardFrame frame;
    do {
        frame = next_frame(&serial, &reader);
    } while (frame.readings[0] == 0);
    assert_int_equal(frame.board, 22);
    for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
        assert_near(frame.readings[sensor], (500 + 300 * sensor) * 1023.0 / 5000, 1);
    }
    int count = 0;
    for (uint16_t first = frame.sequence; frame.readings[15] > 0;) {
        frame = next_frame(&serial, &reader);
        assert_int_equal(frame.sequence, (uint16_t)(first + ++count));
    }
    assert_near(count, 0.4 * FRAME_RATE, 2);
    serial_close(&serial);
    program_stop(&rig);
    watch_close(&watch);
}

TEST(a_step_is_found_after_the_board_resets) {
    power_up("1");
    watch_open(&watch);
    WATCH_UNTIL(&watch, watch.sensed->live);
    dprintf(rig.input, "wait 0.1\nreset\n"
                       "newtons 8 100\nnewtons 9 300\nnewtons 10 100\nnewtons 11 300\n");
    WATCH_UNTIL(&watch, watch.sensed->feet.down_count == 1);
    dprintf(rig.input, "newtons 8 0\nnewtons 9 0\nnewtons 10 0\nnewtons 11 0\n");
    WATCH_UNTIL(&watch, watch.footfall_count > 0);
    assert_near(watch.footfall.peak, 800, 10);
    assert_near(watch.footfall.at.x, 2.75 * 0.305, 0.03);
    assert_near(watch.footfall.at.y, 1.5 * 0.305, 0.03);
    program_stop(&rig);
    WATCH_UNTIL(&watch, !watch.sensed->live);
    watch_close(&watch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sends_each_input_in_its_place_500_times_a_second),
        cmocka_unit_test(a_step_is_found_after_the_board_resets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
