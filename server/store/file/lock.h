// The lock on a world file. From any thread.
//
// Closing any descriptor of a file drops all the locks that SQLite holds on it in this process, and
// another process could then delete the log that is in use. So release a lock only after closing
// every connection, and open a world's file by no other means.
#pragma once

#include "common/base/error.h"

typedef enum {
    LOCK_TO_READ, // others may do the same
    LOCK_TO_WRITE,
    LOCK_TO_MOVE, // it need not be writable, nor a plain file
} LockKind;

// A descriptor; or -1, with ERROR_BUSY if the file is in use and ERROR_NOT_FOUND if there is none.
int lock_take(const char *path, LockKind kind, Error *error);
void lock_release(int lock);
