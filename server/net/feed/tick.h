// The tiles that one tick sends, each encoded once for everyone who is to get it.
#pragma once

#include "proto/tile_slots.h"
#include "server/net/socket/parcel.h"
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
    bool is_wanted;
    Parcel *section; // NULL unless it has been encoded; empty for a diff in which nothing changed
} Piece;

typedef struct {
    const TileSlots *slots;
    Snapshot *before, *after;
    Bitset changed_keys;
    // First a diff for each slot that holds any sample of those keys, and then the whole ones. Each
    // lot is in the order of its slots.
    Piece *pieces;
    int diff_count, piece_count;
    int wanted_count; // once it is planned
    Error error;      // ERROR_NONE unless encoding failed
} Tick;

// Retains both snapshots.
Tick *tick_new(const TileSlots *slots, Snapshot *before, Snapshot *after);

// Call it once the diffs that are wanted have been marked. A tick takes on only so many of each
// kind, which bounds its time and memory; the rest must be asked for whole, later.
void tick_plan(Tick *tick, const Bitset *wholes);

// On any thread: it loads tiles.
void tick_encode(Tick *tick);

// NULL if the tick does not have it.
Parcel *tick_whole(const Tick *tick, int slot);

void tick_free(Tick *tick);
