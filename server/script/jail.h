#pragma once

#include "common/base/error.h"

// From now on this process can compute, use memory and threads, and write to `output` and stderr.
// Every other system call fails: it can open no file, reach no network, and start or signal no
// process. This is the second wall; the first is that Lua is given no function for any of those.
bool jail_enter(int output, Error *error);
