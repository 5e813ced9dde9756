#include "client-vr/floor/sensing/frames.h"

#include <string.h>

enum {
    AT_BOARD = 2,
    AT_SEQUENCE = 3,
    AT_READINGS = 5,
    AT_CHECK = FRAME_SIZE - 2
};

static uint16_t check_of(const uint8_t *bytes) {
    uint16_t check = FRAME_CHECK_START;
    for (int at = AT_BOARD; at < AT_CHECK; at++) {
        check = frame_check_byte(check, bytes[at]);
    }
    return check;
}

static bool decode(const uint8_t *bytes, BoardFrame *frame) {
    if (bytes[0] != FRAME_MARK_FIRST || bytes[1] != FRAME_MARK_SECOND) {
        return false;
    }
    uint16_t check;
    frame->board = bytes[AT_BOARD];
    memcpy(&frame->sequence, bytes + AT_SEQUENCE, sizeof frame->sequence);
    memcpy(frame->readings, bytes + AT_READINGS, sizeof frame->readings);
    memcpy(&check, bytes + AT_CHECK, sizeof check);
    for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
        if (frame->readings[sensor] > FRAME_FULL_SCALE) {
            return false;
        }
    }
    return frame->board < FRAME_BOARDS && check == check_of(bytes);
}

bool board_reader_push(BoardReader *reader, uint8_t byte, BoardFrame *frame) {
    reader->bytes[reader->size++] = byte;
    if (reader->size < FRAME_SIZE) {
        return false;
    }
    if (decode(reader->bytes, frame)) {
        reader->size = 0;
        return true;
    }
    memmove(reader->bytes, reader->bytes + 1, --reader->size);
    return false;
}

void board_frame_encode(const BoardFrame *frame, uint8_t bytes[FRAME_SIZE]) {
    bytes[0] = FRAME_MARK_FIRST;
    bytes[1] = FRAME_MARK_SECOND;
    bytes[AT_BOARD] = (uint8_t)frame->board;
    memcpy(bytes + AT_SEQUENCE, &frame->sequence, sizeof frame->sequence);
    memcpy(bytes + AT_READINGS, frame->readings, sizeof frame->readings);
    uint16_t check = check_of(bytes);
    memcpy(bytes + AT_CHECK, &check, sizeof check);
}
