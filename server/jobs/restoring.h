// The child's work for JOB_RESTORE.
#pragma once

#include "common/base/param.h"
#include "server/jobs/child.h"

typedef struct {
    bool invites;  // they are kept
    bool replaces; // a world, whose clients must not take this one for it
} Restoring;

extern const Param restoring_params[];

// Copies the world file on CHILD_INPUT to `draft`, checks it, and syncs it.
bool restoring_run(const json_t *options, const char *draft, ChildReport *report);
