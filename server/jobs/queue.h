// The jobs of one process: it runs a few at a time, and keeps ended ones for a while.
#pragma once

#include "server/jobs/job.h"

typedef struct JobQueue JobQueue;

JobQueue *job_queue_new(uv_loop_t *loop, Hub *hub);

// Takes over the job, and frees it if it is refused. It starts when the loop next turns;
// an upload is done at once.
bool job_queue_add(JobQueue *queue, Job *job, Error *error);

// These two give NULL if there is none. A job that has ended is lent until the loop next turns.
Job *job_queue_find(const JobQueue *queue, int64_t id);
Job *job_queue_find_resent(const JobQueue *queue, const Digest *resend_key);

int job_queue_count(const JobQueue *queue, JobState state);

// Keeps a job that has ended for as long as if it had just done so.
void job_queue_renew(Job *job);

// If the token has `most` uploads, drops the one that was used longest ago.
void job_queue_make_room_for_upload(JobQueue *queue, const Digest *token, int most);

// Cancels everything. Free it once the loop has run out of work.
void job_queue_stop(JobQueue *queue);
void job_queue_free(JobQueue *queue);
