// Forgetting old entries, by folding their steps into the base.
//
// The base moves up to the last cut before any step of an entry that is kept, so nothing has to be
// replayed. A forgotten entry may have steps after that cut, among those of others. They stay in
// the log, under NO_ENTRY: always active, and out of anyone's reach.
#pragma once

#include "common/terrain/grid.h"
#include "server/store/db.h"

// Which entries to forget. Exactly one field is set; the rest are false, 0 or NAN.
typedef struct {
    bool all;
    int64_t keep;      // all but this many of the newest
    int64_t before;    // those with a smaller id
    double older_than; // days
} FoldRule;

// What the rule would forget now: {entries, undone, locked, from, until, kept}
json_t *folding_foresee(Db *db, const FoldRule *rule);

// Within the caller's transaction. It also drops all that nothing refers to any more, so no
// deferred tile may be loaded afterwards. To the fields above it adds what else has gone:
// {steps, uploads, checkpoints}
json_t *folding_apply(Db *db, const Grid *grid, const FoldRule *rule);
