// The parent's side of a job's child process. On the loop's thread.
#pragma once

#include "proto/json.h"
#include "server/jobs/child.h"

#include <uv.h>

typedef struct Process Process;

typedef struct {
    JobKind kind;
    const json_t *options;
    const char *draft; // or NULL
    const Grid *world; // or NULL
    int input, output; // lent; -1 for none
    // Called once it has exited, after which the Process is gone.
    void (*ended)(void *context, const Notes *notes, const Error *failure_or_null);
    void *context;
} ProcessSpec;

Process *process_start(uv_loop_t *loop, const ProcessSpec *spec, Error *error);

double process_progress(const Process *process);

// A new list of the lines that a script has printed so far. It may still be asked for in `ended`.
json_t *process_printed(const Process *process);

// It then ends with ERROR_CANCELLED.
void process_kill(Process *process);
