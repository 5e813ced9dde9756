// A real world file in a temporary folder, beside a plain record of all that was done to it.
#pragma once

#include "server/room/world/flipping.h"
#include "server/room/world/steps.h"

typedef struct {
    Op op;
    int64_t entry;
    Terrain *restored; // in place of the op, for a restore
} Done;

typedef struct {
    char *folder, *path;
    World *world; // open, and inside a transaction
    Terrain *base;
    Done *steps;
    int step_count;
    bool *undone; // by entry id
    int64_t entry_count;
} Workshop;

// Rough ground within `relief` of 0, with bounds of +-`bound` metres.
Workshop workshop_open(int width, int height, double relief, double bound, uint64_t seed);
void workshop_close(Workshop *shop);

// Commits, and leaves the file for another to open.
void workshop_close_world(Workshop *shop);

// These two commit, and begin the next transaction.
void workshop_commit(Workshop *shop);
void workshop_reopen(Workshop *shop);

Author author_numbered(int number);

// Takes over the op. Returns its entry, or 0 if it was refused as out of bounds. A `stroke` of 0 is
// none.
int64_t workshop_step(Workshop *shop, int author, int stroke, Op op);

// Saves a checkpoint, and returns its id; `saved` gets what a full replay says that it holds.
int64_t workshop_checkpoint(Workshop *shop, Terrain **saved);

// Takes over `saved`.
void workshop_restore(Workshop *shop, int64_t checkpoint, Terrain *saved);

// Attempts a flip once. When it is done, it is recorded and ended, and `answer` is set.
FlipOutcome workshop_attempt(Workshop *shop, Flipping *flipping, json_t **answer);

// Undoes an active entry, or redoes an undone one, and returns how many entries were newly skipped.
int workshop_flip(Workshop *shop, int64_t entry);

// Requires that the world is the base plus every active step, applied afresh in order.
void assert_equals_full_replay(const Workshop *shop);

void assert_verifies(const Workshop *shop);
