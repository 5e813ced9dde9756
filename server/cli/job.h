#pragma once

#include "server/cli/target.h"

// Starts a job with `start`, follows it to its end under a progress bar, and prints its notes. With
// a `result` to write to, it then downloads that. An interrupt cancels it: see work.h.
bool cli_run_job(Target *target, const char *label, const Call *start, FILE *result, Error *error);

// The same for an inlay's job or a script's, which it then applies with `blend`. Gives the new
// entry.
json_t *cli_apply_job(Target *target, const char *label, const Call *start, const json_t *blend,
                      Error *error);
