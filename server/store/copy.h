// A consistent copy of a world that may be being edited. Its writer is never held up.
#pragma once

#include "common/base/progress.h"

typedef enum {
    COPY_EXACT,  // the same world, which the same links open
    COPY_AS_NEW, // another world, with the same history and no invites
} CopyKind;

// On any thread. Writes the world at `path`, as of its last commit, to the new file `draft`, and
// syncs that. The world must not be moved or replaced meanwhile. Removing the draft after a failure
// is left to the caller.
bool store_copy(const char *path, const char *draft, CopyKind kind, Progress *progress,
                Error *error);
