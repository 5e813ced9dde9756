// One job, from its start to its result: a child process, and what comes before and after it.
// On the loop's thread.
#pragma once

#include "server/jobs/process.h"
#include "server/room/hub.h"
#include "server/store/file/copy.h"

typedef enum {
    JOB_QUEUED,
    JOB_RUNNING,
    JOB_DONE,
    JOB_FAILED,
    JOB_CANCELLED,
} JobState;

typedef struct Job Job;
struct Job {
    // Set by whoever asks for it, after job_new().
    JobKind kind;
    char world[NAME_SIZE];
    json_t *options;      // already checked
    char made[NAME_SIZE]; // the world that it makes; without one, a resample's or a copy's is its
                          // output
    bool replaces;        // a new world may take the place of an old one
    int input;            // the file of an import, a stamp, an inlay or a preview
    CopyKind copy_kind;
    Digest token;    // of the asker
    bool is_invited; // the asker has a link, and not the server's token
    Digest resend_key;
    void (*on_end)(Job *job); // optional
    void *context;

    int64_t id;
    JobState state;
    Notes notes;
    Error error;
    int output; // what the child wrote, or an upload

    // The rest is private to server/jobs.
    uv_loop_t *loop;
    Hub *hub;
    void (*report_end)(Job *job);
    void *queue;
    int64_t round;     // the queue starts one job of each token in each
    uint64_t ended_at; // on the loop's clock
    Process *process;
    json_t *printed; // once the process has gone
    char *draft;
    Hold hold;
    Snapshot *snapshot;
    uv_work_t handover;
    FILE *pipe; // while the handover runs
    Error handover_error;
    struct {
        uv_work_t work;
        bool is_running;
        Progress progress;
        Error error;
    } copy;
    TAILQ_ENTRY(Job) link;
};

// Takes a reference to the options.
Job *job_new(JobKind kind, const char *world, json_t *options);

// Keeps the held world open until the job ends, and cancels the job if the world has to close.
void job_hold_world(Job *job, const Hold *held);

// Hands the child the held world as it is now.
void job_take_snapshot(Job *job, const Hold *held);

// It may end before this returns.
void job_start(Job *job);

double job_progress(const Job *job);

// A new list of the lines that a script has printed so far.
json_t *job_printed(const Job *job);

static inline bool job_has_ended(const Job *job) {
    return job->state > JOB_RUNNING;
}

// A new descriptor of what a job that is done has written; or -1.
int job_open_result(const Job *job, Error *error);

// A running job ends a moment later. One that has ended loses its result.
void job_cancel(Job *job);

// Not while it runs.
void job_free(Job *job);
