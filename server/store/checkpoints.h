// Named copies of the terrain. They keep tiles of their own, since an undo rewrites the cuts.
#pragma once

#include "common/base/progress.h"
#include "server/store/tiles.h"

typedef struct {
    const char *name, *author;
    int64_t revision;
    const Terrain *terrain;
} NewCheckpoint;

// Returns its id; or 0, having spoilt the transaction.
int64_t checkpoint_add(Db *db, NewCheckpoint checkpoint, Progress *progress, Error *error);

// With every tile deferred. They stay loadable for as long as the source does.
Terrain *checkpoint_load(Db *db, const Grid *grid, TileSource *source, int64_t id, Error *error);

// Returns whether it was there.
bool checkpoint_remove(Db *db, int64_t id);

// Deletes the removed checkpoints that nothing refers to, but not their blobs. Returns how many.
int64_t checkpoints_drop_unused(Db *db);

// Makes every checkpoint differ from `next` in place of `base`, just before the base is changed.
void checkpoints_leave_base(Db *db, const Terrain *base, const Terrain *next);
