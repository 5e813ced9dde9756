// A consistent copy of a world that may be being edited. Its writer is never held up.
#pragma once

#include "common/base/progress.h"

// The middle two are flags.
typedef enum {
    COPY_EXACT = 0, // the same world, which the same links open
    COPY_WITHOUT_INVITES = 1,
    COPY_NEW_UID = 2, // clients take it for another world, and it knows none of their resend keys
    COPY_AS_NEW = COPY_WITHOUT_INVITES | COPY_NEW_UID,
} CopyKind;

// On any thread. Writes the world at `path`, as of its last commit, to the new file `draft`, and
// syncs that. The world must not be moved or replaced meanwhile. Removing the draft after a failure
// is left to the caller.
bool store_copy(const char *path, const char *draft, CopyKind kind, Progress *progress,
                Error *error);

// Makes an exact copy, which nobody has open, into one of this kind. The caller syncs it.
bool store_alter_copy(const char *draft, CopyKind kind, Error *error);
