// An undo or a redo, from the request to its commit.
//
// A short one is done in one attempt. A long one goes on in the background, reading only what has
// been committed, while the world takes other edits; the next attempt catches up with those and
// lands it. New steps leave its work so far valid. Another flip does not, and it goes back to
// before that.
#pragma once

#include "common/history/replay.h"
#include "server/room/world/selection.h"

// Zero it, and set the first three.
struct Flipping {
    Author author;
    Selection selection;
    bool active;        // true to redo
    Progress *progress; // optional: of the next attempt

    bool has_begun;
    TAILQ_ENTRY(Flipping) link; // among the world's flips, once it has begun
    bool is_own;                // the entry is chosen when its turn comes,
    int64_t asked_at;           // from those that there were at this revision
    const char *path;
    const Grid *grid;
    Replay replay; // its terrain is NULL until it has begun
    int64_t revision_when_parted;
    int rounds;         // in the background
    int64_t stale_from; // the earliest cut after which other flips have changed the log since
    Error failure;      // of the last round
};

typedef enum {
    FLIP_DONE,       // with an answer, or an error
    FLIP_BACKGROUND, // after the commit, call flipping_advance() on any thread; then attempt again
    FLIP_WAIT,       // attempt again when the world's slow flip has ended
} FlipOutcome;

// Inside a transaction.
FlipOutcome flipping_attempt(Flipping *flipping, World *world, json_t **answer, Error *error);

void flipping_advance(Flipping *flipping, Progress *progress);

// On the world's thread, once it has been attempted for the last time. It frees the replay.
void flipping_end(Flipping *flipping, World *world);
