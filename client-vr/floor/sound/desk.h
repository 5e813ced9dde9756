// The newest word on every tile, in memory that the players' processes share. Nobody who reads or
// writes it takes a lock or waits. A reader may see half of an update, which does no harm.
#pragma once

#include "client-vr/floor/sound/voice.h"
#include "common/base/error.h"

#include <stdatomic.h>

typedef struct {
    atomic_uint readings, buzzes; // counts
    _Atomic float corners[4];
    _Atomic uint64_t weights;
    _Atomic float packing, water;
} DeskTile;

typedef struct {
    SoundSettings settings;
    int columns, tile_count;
    DeskTile tiles[];
} Desk;

// The counts that one reader has seen of a tile.
typedef struct {
    unsigned readings, buzzes;
} DeskMark;

// The caller closes the descriptor.
Desk *desk_new(const SoundSettings *settings, int columns, int rows, int *descriptor, Error *error);

// Another process's, to read.
const Desk *desk_join(int descriptor, Error *error);

void desk_free(const Desk *desk);

void desk_feed(Desk *desk, int tile, const float corners[4]);
void desk_set_ground(Desk *desk, int tile, const SoundGround *ground);
void desk_buzz(Desk *desk, int tile);

DeskMark desk_mark(const Desk *desk, int tile);

// Tells the voice what has come since the mark, and moves that on.
void desk_pass_on(const Desk *desk, int tile, DeskMark *mark, Voice *voice);
