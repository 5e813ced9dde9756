// Finds a sensor board's frames among the bytes from its serial port.
#pragma once

#include "client-vr/floor/firmware/frame.h"

#include <stdbool.h>

typedef struct {
    int board; // under FRAME_BOARDS
    uint16_t sequence;
    uint16_t readings[FRAME_SENSORS]; // up to FRAME_FULL_SCALE
} BoardFrame;

// Zeroed, it is ready.
typedef struct {
    uint8_t bytes[FRAME_SIZE];
    int size;
} BoardReader;

// True when this byte ends a sound frame. Damage costs only the frames that it touches.
bool board_reader_push(BoardReader *reader, uint8_t byte, BoardFrame *frame);

// What a board would send.
void board_frame_encode(const BoardFrame *frame, uint8_t bytes[FRAME_SIZE]);
