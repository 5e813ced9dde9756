// A client's copy of a world, kept from the frames of one connection.
#pragma once

#include "common/terrain/terrain.h"
#include "proto/frame.h"

typedef struct Replica Replica;

// It holds no tile yet.
Replica *replica_new(const Grid *grid);

// Takes NULL too.
void replica_free(Replica *replica);

// Takes in a frame's tiles, diffs and `state`, and appends each of its messages to `messages`. Any
// bytes are safe to pass. After a failure the replica is part-way through the frame: drop it.
bool replica_apply(Replica *replica, const uint8_t *frame, size_t size, json_t *messages,
                   Error *error);

// Of the last frame.
FrameHeader replica_header(const Replica *replica);

// Every 2^level-th sample, for a level below grid_level_count(); a tile that has not come is flat.
// Level 0 has the water, the bounds and any scenery that has come. Lent until the next frame:
// terrain_copy() keeps it.
const Terrain *replica_terrain(const Replica *replica, int level);

// A tile of the world: lent until the next frame, or NULL if it has not come.
Tile *replica_tile(const Replica *replica, TileAddress tile);

// Lets go of a tile, as if it had never come.
void replica_forget(Replica *replica, TileAddress tile);

// Whether it holds every tile of level 0, all at the last frame's revision.
bool replica_is_complete(const Replica *replica);

// Whether all the scenery has come.
bool replica_has_all_shelves(const Replica *replica);

// Fails with ERROR_DAMAGED if a complete replica's own hash is not the one that the server sent.
// It cannot tell while the world has scenery that has not come.
bool replica_check(const Replica *replica, Error *error);
