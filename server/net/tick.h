// The tiles that one tick sends, each encoded once for everyone who is to get it.
#pragma once

#include "proto/tile_slots.h"
#include "server/room/snapshot.h"

// The shelves of scenery have slots too, after those of the tiles.
static inline int tick_shelf_slot(const TileSlots *slots, int shelf) {
    return slots->slot_count + shelf;
}

static inline int tick_slot_limit(const TileSlots *slots) {
    return tick_shelf_slot(slots, SHELF_COUNT);
}

typedef struct {
    int slot;
    bool is_whole;
    Buffer section; // empty for a diff in which nothing changed
} Piece;

typedef struct {
    const TileSlots *slots;
    Snapshot *before, *after;
    Bitset changed_keys;
    Bitset changed; // the slots that hold any sample of those keys
    Piece *pieces;  // diffs and then wholes, each in the order of their slots
    int piece_count;
    Error error; // ERROR_NONE unless encoding failed
} Tick;

// Retains both snapshots.
Tick *tick_new(const TileSlots *slots, Snapshot *before, Snapshot *after);

// Says which slots are wanted as diffs, if they changed, and which whole. A tick takes on only so
// many, which bounds its time and memory; the rest must be asked for whole, later.
void tick_plan(Tick *tick, const Bitset *diffs, const Bitset *wholes);

// On any thread: it loads tiles.
void tick_encode(Tick *tick);

// NULL if the tick does not have it.
const Buffer *tick_section(const Tick *tick, int slot, bool is_whole);

void tick_free(Tick *tick);
