// What a sensor board sends, shared by its firmware and by knoll-floor. Numbers are little-endian.
//
//   0  2 bytes    FRAME_MARK_FIRST, FRAME_MARK_SECOND
//   2  u8         the board's number, from its jumpers
//   3  u16        the sequence number: 0 after a reset, then one more each frame
//   5  16 of u16  the readings, from 0 to 1023
//  37  u16        CRC-16/MCRF4XX of bytes 2 to 36
#pragma once

#include <stdint.h>

#define FRAME_BAUD 500000L // exact from a 16 MHz crystal
#define FRAME_CHECK_START 0xffffU

enum {
    FRAME_MARK_FIRST = 0xa5,
    FRAME_MARK_SECOND = 0x5a,
    FRAME_SENSORS = 16,
    FRAME_SIZE = 39,
    FRAME_RATE = 500, // a second
    FRAME_BOARDS = 32,
    FRAME_FULL_SCALE = 1023,
};

// The polynomial 0x8408, a byte at a time.
static inline uint16_t frame_check_byte(uint16_t check, uint8_t byte) {
    uint8_t mixed = byte ^ (check & 0xff);
    mixed ^= (uint8_t)(mixed << 4);
    return ((uint16_t)mixed << 8 | check >> 8) ^ mixed >> 4 ^ (uint16_t)mixed << 3;
}
