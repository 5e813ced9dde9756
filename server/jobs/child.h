// The child's side of a job. `knoll` starts itself as: knoll --run-job KIND DRAFT
#pragma once

#include "server/formats/formats.h"
#include "server/script/script.h"

#include <sys/types.h>

#define CHILD_COMMAND "--run-job"

typedef enum {
    JOB_NEW,           // writes a world at DRAFT
    JOB_IMPORT,        // the same, from the file on CHILD_INPUT
    JOB_EXPORT,        // reads a handover from CHILD_INPUT, and writes the file on CHILD_OUTPUT
    JOB_STAMP,         // reads the file on CHILD_INPUT, and writes a StampImage on CHILD_OUTPUT
    JOB_RESAMPLE,      // reads a handover from CHILD_INPUT, and writes a world at DRAFT
    JOB_PREVIEW,       // reads the file on CHILD_INPUT, and writes JSON about it on CHILD_OUTPUT
    JOB_INLAY_PREVIEW, // the same, with where it would lie in the report's world
    JOB_INLAY, // reads the file on CHILD_INPUT, and writes an InlayHead and a patch on CHILD_OUTPUT
    JOB_SCRIPT,  // reads a handover from CHILD_INPUT, and writes an entry's JSON on CHILD_OUTPUT
    JOB_RESTORE, // checks the world file on CHILD_INPUT, and writes it at DRAFT
    JOB_UPLOAD,  // has no child: it only keeps a file for other jobs to read
    JOB_COPY,    // has no child: a thread copies the world that it holds to DRAFT
} JobKind;

// For the log.
const char *job_kind_name(JobKind kind);

typedef struct {
    int size[2];
} ResampleOptions;

extern const Param resample_params[];

typedef struct {
    Rect area;             // the world's samples that the patch is for
    double cell_x, cell_y; // of that world
} InlayHead;

// The descriptors that a child starts with, beside its parent's stderr.
enum {
    CHILD_INPUT = 0,
    CHILD_OUTPUT = 3,
    CHILD_REPORT = 4,  // shared memory that holds a ChildReport
    CHILD_OPTIONS = 5, // JSON, which may be too long for an argument
    CHILD_DESCRIPTOR_COUNT,
};

enum {
    CHILD_MEMORY_GIGABYTES = 6,
    CHILD_MINUTES = 30,
};

// The child exits with 0 if it succeeded, and with 1 having filled in `error`.
typedef struct {
    pid_t parent;
    Grid world; // from the parent, if the job holds one
    Progress progress;
    Notes notes;
    Printout printout;
    Error error;
} ChildReport;

// Takes the arguments of main(), and returns its exit status.
int child_main(int argc, char **argv);
