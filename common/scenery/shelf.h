// Scenery is kept on shelves: keys whose tiles hold packed records. So snapshots, cuts, undo and
// checkpoints treat it as they treat the ground. The same bytes go to the file and over the wire;
// docs/protocol.md gives them.
#pragma once

#include "common/base/buffer.h"
#include "common/scenery/object.h"
#include "common/terrain/key.h"
#include "common/terrain/tile.h"

// Where an id belongs. Part of the file format.
int shelf_of(int64_t id);

static inline Key shelf_key(int shelf) {
    return FIRST_SHELF_KEY + shelf;
}

// As a footprint names it.
static inline uint64_t shelf_aisle(int shelf) {
    return UINT64_C(1) << shelf / SHELVES_PER_AISLE;
}

void shelf_pack(SceneryObjects objects, Buffer *bytes);

// Any bytes are safe to pass. The recipes are lent from them, and are not checked.
bool shelf_unpack(int shelf, const uint8_t *bytes, size_t size, SceneryObjects *objects,
                  Error *error);

Tile *shelf_make(SceneryObjects objects);

// The recipes are good while the tile is held.
bool shelf_read(int shelf, Tile *tile, SceneryObjects *objects, Error *error);

// A new list: `old` without the `removed` ids, and with `added` in place of any of the same id.
// All three rise by id.
SceneryObjects shelf_merge(SceneryObjects old, SceneryObjects removed, SceneryObjects added);

// The other way: two new lists that take `before` to `after`.
void shelf_compare(SceneryObjects before, SceneryObjects after, SceneryObjects *removed,
                   SceneryObjects *added);
