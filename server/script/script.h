// Scenery scripts, in Lua. Only a job's child process runs one.
#pragma once

#include "common/base/param.h"
#include "common/base/progress.h"
#include "common/terrain/terrain.h"
#include "proto/json.h"

enum {
    SCRIPT_MAX_SOURCE_KILOBYTES = 512,
    SCRIPT_MEGABYTES = 256,
    PRINTOUT_SIZE = 16384,
};

typedef struct {
    int64_t seed;
    double seconds;
} ScriptOptions;

extern const Param script_params[];

// Lines, each ending with a newline; the rest is zeroes.
typedef struct {
    char text[PRINTOUT_SIZE];
    int is_cut_short; // no bool, which the child could set to neither true nor false
} Printout;

// A list of printable strings. The printout may hold anything.
json_t *printout_lines(const Printout *printout);

// These lie in memory that the parent shares, so it has them however the process ends.
typedef struct {
    Progress *progress;
    Printout *printout;
    Error *error;
} ScriptReport;

// `options` has the fields of script_params, the `source`, and the `roads` that are in the world.
// It first gives up, for the whole process, all access but to write to the descriptor `output`.
// There it writes {"ops": [...]}, or nothing if the script changed nothing. When time is up it
// fills in the error, and exits with 1.
bool script_run(const Terrain *terrain, const json_t *options, int output, ScriptReport report);

// [{name, title, source}, ...]
json_t *script_examples(void);
