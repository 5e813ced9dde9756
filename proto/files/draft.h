// A file that takes its place only once it is whole and on disk. Where the file system allows, it
// has no name until then, so that even a killed process leaves nothing behind.
#pragma once

#include "common/base/error.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    char *path, *folder;
    char *temporary_path; // NULL while it has no name
} Draft;

// A symbolic link at `path` is followed, and a file that is there lends its permissions.
bool draft_open(Draft *draft, const char *path, Error *error);

// One of these two ends an open draft. If it cannot be kept, nothing has changed.
bool draft_keep(Draft *draft, Error *error);
void draft_discard(Draft *draft);

// Keeps it if it is whole. Otherwise it discards it, and fails with `error` as it is.
bool draft_finish(Draft *draft, bool is_whole, Error *error);

// Makes the new name of any file last. By now the file is in place, so a failure is not reported.
void draft_sync_folder_of(const char *path);
