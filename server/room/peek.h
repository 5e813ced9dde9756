// Reads the invites of a world that is closed, off the loop, and without opening it.
#pragma once

#include "server/store/invites.h"

#include <uv.h>

// On the loop's thread. The invites are lent; they are NULL if the file cannot be read.
typedef void PeekDone(void *context, const Invites *invites_or_null);

// The path is lent until `done`, which is never called before this returns.
void peek_at_invites(uv_loop_t *loop, const char *path, PeekDone *done, void *context);
