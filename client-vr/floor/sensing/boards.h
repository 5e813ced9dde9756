// The sensor boards, wherever they are plugged in: a board is known by the number in its frames.
// Board N serves the Nth block of 2 by 2 tiles, row by row.
#pragma once

#include "client-vr/floor/sensing/board_settings.h"
#include "client-vr/floor/sensing/frames.h"
#include "client-vr/floor/sensing/layout.h"
#include "client-vr/floor/sensing/listener.h"
#include "client-vr/floor/sensing/serial.h"

enum {
    BOARD_TILES = FRAME_SENSORS / CORNER_COUNT
};

typedef struct {
    bool is_live;
    char path[SERIAL_PATH_SIZE]; // where it was last heard; empty if nowhere yet
    double heard;                // on the clock of boards_listened()
    uint16_t sequence;
    int64_t frames, lost_frames;
} BoardState;

// Takes each new frame, in order.
typedef void FrameSink(void *context, const BoardFrame *frame);

typedef struct Boards Boards;

Boards *boards_open(const BoardSettings *settings, const Layout *layout, Listener listener,
                    Error *error);

// Takes NULL too.
void boards_close(Boards *boards);

// From now on, input on this descriptor ends a wait too. With -1 it does nothing.
void boards_wake_for(Boards *boards, int descriptor);

// Waits up to 4 ms for bytes from a board. Returns the seconds since the boards were opened, less
// any that piled-up frames have yet to fill.
double boards_wait(Boards *boards, FrameSink *sink, void *context);

// The seconds for which the boards could have been heard: since the first search for them, and less
// the time that the computer was held up. Silence is measured on this clock.
double boards_listened(const Boards *boards);

// How many the floor should have: none, if the settings turn them off.
int boards_wanted(const Boards *boards);
int boards_live(const Boards *boards);
const BoardState *boards_state(const Boards *boards, int board);

// The tile at a board's place, from 0 to 3. -1 if that is beyond the floor's edge.
int board_tile(const Layout *layout, int board, int place);
int board_of_tile(const Layout *layout, int tile);
