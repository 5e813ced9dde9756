// Sensor boards on pseudo-terminals: found, lost, found again, and heard through noise.
#include "client-vr/floor/sensing/boards.h"
#include "common/base/clock.h"
#include "common/base/numeric.h"
#include "tests/rigs/floor/plug.h"
#include "tests/rigs/floor/watch.h"
#include "tests/unit/support/expect.h"

#include <stdio.h>

static Watch watch;

static double force_on(int tile) {
    return forces_on_tile(&watch.sensed->forces, tile);
}

TEST(nine_boards_serve_their_own_tiles_in_whatever_order_they_are_plugged_in) {
    watch_prepare(&watch);
    Plug plugs[9];
    for (int board = 0; board < 9; board++) {
        plug_in(&plugs[board], watch.folder,
                (char[]){'t', 't', 'y', (char)('0' + board * 4 % 9), 0}, board);
        for (int place = 0; place < BOARD_TILES; place++) {
            int tile = (board / 3 * 2 + place / 2) * 6 + board % 3 * 2 + place % 2;
            plug_press(&plugs[board], place, 200 + 20 * tile);
        }
        plug_stream(&plugs[board]);
    }
    watch_open(&watch);
    assert_false(watch.sensed->live);
    WATCH_UNTIL(&watch, watch.sensed->boards_live == 9);
    assert_int_equal(watch.sensed->boards_wanted, 9);
    for (int tile = 0; tile < 36; tile++) {
        assert_near(force_on(tile), 200 + 20 * tile, 3);
    }
    for (int board = 0; board < 9; board++) {
        plug_out(&plugs[board]);
    }
    watch_close(&watch);
}

TEST(an_unplugged_board_reads_zero_and_returns_under_another_name) {
    watch_prepare(&watch);
    watch_open(&watch);
    const char *names[] = {"ttyACM0", "ttyUSB7"};
    for (int round = 0; round < 2; round++) {
        Plug plug;
        plug_in(&plug, watch.folder, names[round], 1);
        plug_press(&plug, 2, 700);
        plug_stream(&plug);
        WATCH_UNTIL(&watch, watch.sensed->feet.down_count == 1 && watch.sensed->live);
        assert_near(force_on(8), 700, 3);
        assert_true(watch.sensed->measured[8] && !watch.sensed->measured[0]);
        plug_out(&plug);
        WATCH_UNTIL(&watch, !watch.sensed->live);
        assert_near(force_on(8), 0, 0);
        WATCH_UNTIL(&watch, watch.sensed->feet.down_count == 0);
        assert_near(watch.footfall.peak, 700, 3);
    }
    assert_contains(watch.notices, "board 1 is lost");
    watch_close(&watch);
}

TEST(a_board_that_falls_silent_reads_zero) {
    watch_prepare(&watch);
    Plug plug;
    plug_in(&plug, watch.folder, "tty", 0);
    plug_press(&plug, 0, 500);
    watch_open(&watch);
    WATCH_UNTIL(&watch, (plug_send_frame(&plug), force_on(0) > 400));
    WATCH_UNTIL(&watch, force_on(0) == 0);
    assert_contains(watch.notices, "has fallen silent");
    WATCH_UNTIL(&watch, (plug_send_frame(&plug), force_on(0) > 400));
    plug_out(&plug);
    watch_close(&watch);
}

TEST(the_time_that_nobody_read_is_not_taken_for_silence) {
    watch_prepare(&watch);
    Plug plug;
    plug_in(&plug, watch.folder, "tty", 0);
    watch_open(&watch);
    WATCH_UNTIL(&watch, watch.sensed->live || (plug_send_frame(&plug), false));
    pause_seconds(0.3);
    watch_wait(&watch, INFINITY);
    assert_true(watch.sensed->live);
    plug_out(&plug);
    watch_close(&watch);
}

static void send_frames(Plug *plug, int count, double newtons) {
    plug_press(plug, 0, newtons);
    for (int i = 0; i < count; i++) {
        plug_send_frame(plug);
    }
}

TEST(a_step_that_came_and_went_while_nobody_read_is_found) {
    watch_prepare(&watch);
    Plug plug;
    plug_in(&plug, watch.folder, "tty", 0);
    watch_open(&watch);
    WATCH_UNTIL(&watch, (plug_send_frame(&plug), watch.sensed->live));
    send_frames(&plug, 50, 700);
    send_frames(&plug, 25, 0);
    pause_seconds(75.0 / FRAME_RATE);
    WATCH_UNTIL(&watch, watch.footfall_count > 0);
    assert_near(watch.footfall.peak, 700, 3);
    plug_out(&plug);
    watch_close(&watch);
}

TEST(wrong_jumpers_and_wrong_devices_are_named) {
    watch_prepare(&watch);
    Plug plugs[3];
    for (int i = 0; i < 3; i++) {
        plug_in(&plugs[i], watch.folder, (char[]){'t', 't', 'y', (char)('a' + i), 0}, i ? 4 : 9);
        plug_stream(&plugs[i]);
    }
    char path[128];
    snprintf(path, sizeof path, "%s/ttyfile", watch.folder);
    fclose(fopen(path, "w"));
    watch_open(&watch);
    WATCH_UNTIL(&watch, watch_was_told(&watch, "both say they are board 4") &&
                            watch_was_told(&watch, "is board 9, and this floor's go up to 8") &&
                            watch_was_told(&watch, "ttyfile: it is not a serial device"));
    Serial second;
    Error error;
    assert_false(serial_open(&second, plugs[0].link, &error));
    assert_contains(error.message, "another program is using it");
    for (int i = 0; i < 3; i++) {
        plug_out(&plugs[i]);
    }
    watch_close(&watch);
}

typedef struct {
    uint16_t sequences[16];
    int count;
} Heard;

static void hear(void *context, const BoardFrame *frame) {
    Heard *heard = context;
    if (frame->readings[0] == 1) {
        heard->sequences[heard->count++ % 16] = frame->sequence;
    }
}

TEST(repeats_are_dropped_gaps_counted_and_a_restart_followed) {
    watch_prepare(&watch);
    Plug plug;
    plug_in(&plug, watch.folder, "tty", 0);
    Error error;
    Boards *boards =
        boards_open(&watch.settings.sensors, &watch.settings.layout, (Listener){0}, &error);
    const BoardState *board = boards_state(boards, 0);
    Heard heard = {0};
    while (!board->is_live) {
        plug.sequence = 65533;
        plug_send_frame(&plug);
        assert_true(boards_wait(boards, hear, &heard) < 60);
    }
    const uint16_t sent[] = {65534, 65534, 65535, 65534, 0, 3, 900, 0, 1};
    const uint16_t wanted[] = {65534, 65535, 0, 3, 900, 0, 1};
    uint8_t bytes[9][FRAME_SIZE];
    for (int i = 0; i < 9; i++) {
        board_frame_encode(&(BoardFrame){.sequence = sent[i], .readings = {1}}, bytes[i]);
    }
    plug_send_bytes(&plug, bytes, sizeof bytes);
    while (board->sequence != 1) {
        assert_true(boards_wait(boards, hear, &heard) < 120);
    }
    assert_int_equal(heard.count, 7);
    assert_memory_equal(heard.sequences, wanted, sizeof wanted);
    assert_int_equal(board->lost_frames, 2 + 896);
    boards_close(boards);
    plug_out(&plug);
    watch_close(&watch);
}

TEST(noise_costs_only_the_frames_that_it_touches) {
    uint64_t seed = 1;
    BoardReader reader = {0};
    for (int round = 0; round < 5000; round++) {
        BoardFrame sent = {.board = round % FRAME_BOARDS, .sequence = (uint16_t)round}, got;
        for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
            sent.readings[sensor] = random_next(&seed) % 1024;
        }
        uint8_t bytes[FRAME_SIZE];
        board_frame_encode(&sent, bytes);
        int harm = (int)(random_next(&seed) % 5), at = (int)(random_next(&seed) % (FRAME_SIZE - 1));
        bytes[at] ^= harm == 0 ? 1 << round % 8 : 0;
        for (int i = 0; harm == 2 && i < at; i++) {
            uint8_t junk = i % 2 ? (uint8_t)random_next(&seed) : FRAME_MARK_FIRST;
            assert_false(board_reader_push(&reader, junk, &got));
        }
        bool is_read = false;
        for (int i = 0; i < (harm == 1 ? at : FRAME_SIZE); i++) {
            is_read |= board_reader_push(&reader, bytes[i], &got);
        }
        assert_int_equal(is_read, harm > 1);
        if (is_read) {
            assert_true(got.board == sent.board && got.sequence == sent.sequence);
            assert_memory_equal(got.readings, sent.readings, sizeof sent.readings);
        }
    }
}

TEST(the_checksum_is_the_published_one) {
    uint16_t check = FRAME_CHECK_START;
    for (const char *digit = "123456789"; *digit; digit++) {
        check = frame_check_byte(check, *digit);
    }
    assert_int_equal(check, 0x6f91);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nine_boards_serve_their_own_tiles_in_whatever_order_they_are_plugged_in),
        cmocka_unit_test(an_unplugged_board_reads_zero_and_returns_under_another_name),
        cmocka_unit_test(a_board_that_falls_silent_reads_zero),
        cmocka_unit_test(the_time_that_nobody_read_is_not_taken_for_silence),
        cmocka_unit_test(a_step_that_came_and_went_while_nobody_read_is_found),
        cmocka_unit_test(wrong_jumpers_and_wrong_devices_are_named),
        cmocka_unit_test(repeats_are_dropped_gaps_counted_and_a_restart_followed),
        cmocka_unit_test(noise_costs_only_the_frames_that_it_touches),
        cmocka_unit_test(the_checksum_is_the_published_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
