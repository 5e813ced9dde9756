#pragma once

#include "common/base/error.h"

// `folder` if it can be written to, else the system's temporary one.
const char *scratch_folder(const char *folder);

// Opens a file with no name, which no crash can leave behind; -1 on failure. It lies in `folder` if
// that can be, since /tmp is often small or in memory.
int scratch_open(const char *folder, Error *error);
