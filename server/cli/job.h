#pragma once

#include "proto/files/draft.h"
#include "server/cli/target.h"

// Starts a job with `start`, follows it to its end under a progress bar, and prints its notes. An
// interrupt cancels it: see work.h.
bool cli_run_job(Target *target, const char *label, const Call *start, Error *error);

// The same, and downloads its result into a draft for `path`, which is open unless this fails.
bool cli_draft_job(Target *target, const char *label, const Call *start, const char *path,
                   Draft *draft, Error *error);

// The same, and keeps the draft.
bool cli_save_job(Target *target, const char *label, const Call *start, const char *path,
                  Error *error);

// For an inlay's job or a script's, which it then applies with `blend`, as `start`'s author. Gives
// the new entry.
json_t *cli_apply_job(Target *target, const char *label, const Call *start, const json_t *blend,
                      Error *error);
