// An open world: the terrain in memory and the file behind it, kept in step. For one thread.
//
// Changes are made between world_begin() and world_commit(). One that fails has changed nothing, or
// else has spoilt the transaction, in which case the commit fails.
#pragma once

#include "common/history/rebuild.h"
#include "common/terrain/gap.h"
#include "server/room/world/changes.h"
#include "server/store/store.h"
#include "server/store/stored_history.h"

#include <sys/queue.h>

// An amount of logged work.
typedef struct {
    int64_t steps;
    int64_t tiles; // written, counted once for each step
    int64_t cost;  // microseconds
} Tally;

// All that a failed commit has to put back.
typedef struct {
    int64_t revision;
    Terrain *terrain;
    int64_t last_cut;
    Terrain *at_last_cut;
    Tally tail; // since that cut
} WorldState;

typedef struct Flipping Flipping;

typedef struct {
    Store *store;
    const Grid *grid;
    StoredHistory log;
    WorldState now;
    WorldState committed;
    Changes changes; // in this transaction
    Gap *gap;        // to the target; NULL until it is needed

    Tally cut_after;              // a cut is due when the tail reaches any of these
    int64_t flip_budget;          // microseconds of replay that a flip may hold the world for
    TAILQ_HEAD(, Flipping) flips; // those attempted that have not ended, in the order asked for
    Flipping *slow_flip;          // the one that is being replayed in the background, if any
} World;

// Loads the newest cut, replays the steps after it, and checks the result against the stored hash.
World *world_open(const char *path, bool read_only, Error *error);
void world_close(World *world);

// Closes one that has turned out damaged, and leaves its files as they are.
void world_abandon(World *world);

void world_begin(World *world);

// Counts a step that has just been logged.
void world_count_step(World *world, const Step *step);

// These two are for when the terrain is that of the last logged step. A cut needs a step since the
// last, and a failure spoils the transaction.
bool world_cut(World *world, Error *error);
bool world_cut_if_due(World *world, Error *error);

// After a failure the world is as it was at world_begin().
bool world_commit(World *world, Error *error);

// For a world that may be written, outside any transaction: saves a cut if that would spare the
// next opening a noticeable replay. If the cut cannot be saved, nothing is lost.
void world_prepare_to_close(World *world);
