// Any bytes from a serial port. A frame that is accepted was there, and the reader finds its place
// again. The bytes also serve as readings, which must give forces within bounds.
#include "client-vr/floor/sensing/frames.h"
#include "client-vr/floor/sensing/gauges.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

static void read_as_readings(const uint8_t *data, size_t size) {
    Gauges gauges = {0};
    static const Curve curves[CORNER_COUNT];
    for (size_t at = 0; at + CORNER_COUNT <= size && at < 256; at += CORNER_COUNT) {
        uint16_t readings[CORNER_COUNT];
        float newtons[CORNER_COUNT];
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            readings[corner] = data[at + corner] * FRAME_FULL_SCALE / UINT8_MAX;
        }
        gauges_read(&gauges, curves, readings, newtons);
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            assert(newtons[corner] >= 0 && newtons[corner] <= CORNER_MOST_FORCE);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    BoardReader reader = {0};
    BoardFrame frame;
    uint8_t bytes[FRAME_SIZE];
    for (size_t at = 0; at < size; at++) {
        if (board_reader_push(&reader, data[at], &frame)) {
            board_frame_encode(&frame, bytes);
            assert(memcmp(bytes, data + at + 1 - FRAME_SIZE, FRAME_SIZE) == 0);
        }
    }
    // The first of two may be taken, in part, to end a frame that was under way.
    board_frame_encode(&(BoardFrame){.board = 3}, bytes);
    bool is_read = false;
    for (int at = 0; at < 2 * FRAME_SIZE; at++) {
        is_read = board_reader_push(&reader, bytes[at % FRAME_SIZE], &frame);
    }
    assert(is_read && frame.board == 3);
    read_as_readings(data, size);
    return 0;
}
