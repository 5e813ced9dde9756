// Worlds that were deleted or replaced. Each is an ordinary world file,
// FOLDER/.trash/NAME.ID.knoll, whose id is the time of its deletion in milliseconds since 1970.
#pragma once

#include "server/store/log.h"

typedef struct {
    char name[NAME_SIZE];
    int64_t id;
} Trashed;

// A new string.
char *trash_path(const char *folder, const Trashed *world);

// Moves a closed world's file there, and sets its id.
bool trash_put(const char *folder, const char *path, Trashed *world, Error *error);

// Gives a finished draft its name. A closed world that has that name goes to the trash beside it; a
// crash between the two leaves the name free and the old world there.
bool trash_replace(const char *draft, const char *path, bool *was_there, Error *error);

#define TRASH_NOTE "The world that had this name is in the trash: the folder .trash beside it."

// The newest first. The caller frees it.
Trashed *trash_list(const char *folder, int *count);
