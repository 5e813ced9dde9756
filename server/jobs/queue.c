#include "server/jobs/queue.h"

#include "common/base/memory.h"
#include "server/report/journal.h"
#include "server/report/metrics.h"

enum {
    MAX_RUNNING = 2,
    MAX_QUEUED = 32,
    MAX_KEPT = 128, // ended jobs; each export among them holds a file
    KEPT_MS = 10 * 60 * 1000,
    SWEEP_MS = 10 * 1000,
};

struct JobQueue {
    uv_loop_t *loop;
    Hub *hub;
    uv_timer_t review;
    bool stopping;
    TAILQ_HEAD(, Job) jobs; // oldest first
};

static int count_in(const JobQueue *queue, JobState first, JobState last) {
    int count = 0;
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        count += job->state >= first && job->state <= last;
    }
    return count;
}

int job_queue_count(const JobQueue *queue, JobState state) {
    return count_in(queue, state, state);
}

// Jobs are started and freed only here, never inside a call that may be using them.
static void review(uv_timer_t *timer) {
    JobQueue *queue = timer->data;
    int kept = count_in(queue, JOB_DONE, JOB_CANCELLED);
    for (Job *job = TAILQ_FIRST(&queue->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job->state == JOB_QUEUED && count_in(queue, JOB_RUNNING, JOB_RUNNING) < MAX_RUNNING) {
            job_start(job);
        } else if (job_has_ended(job) &&
                   (kept > MAX_KEPT || uv_now(queue->loop) - job->ended_at > KEPT_MS)) {
            TAILQ_REMOVE(&queue->jobs, job, link);
            job_free(job);
            kept--;
        }
    }
}

static void review_soon(JobQueue *queue) {
    if (!queue->stopping) {
        uv_timer_start(&queue->review, review, 0, SWEEP_MS);
    }
}

JobQueue *job_queue_new(uv_loop_t *loop, Hub *hub) {
    JobQueue *queue = memory_new(1, sizeof *queue);
    queue->loop = loop;
    queue->hub = hub;
    TAILQ_INIT(&queue->jobs);
    uv_timer_init(loop, &queue->review);
    queue->review.data = queue;
    return queue;
}

void job_queue_renew(Job *job) {
    job->ended_at = uv_now(job->loop);
}

static void report_outcome(const Job *job) {
    const char *kind = job_kind_name(job->kind);
    if (job->state == JOB_FAILED) {
        metrics_add(METRIC_JOBS_FAILED, 1);
        journal(LEVEL_WARNING, "%s: %s failed: %s", job->world, kind, job->error.message);
    } else if (job->state == JOB_CANCELLED) {
        metrics_add(METRIC_JOBS_CANCELLED, 1);
        journal(LEVEL_INFO, "%s: %s cancelled", job->world, kind);
    } else {
        metrics_add(METRIC_JOBS_DONE, 1);
        journal(LEVEL_INFO, "%s: %s done", job->world, kind);
    }
}

static void on_job_ended(Job *job) {
    report_outcome(job);
    job_queue_renew(job);
    review_soon(job->queue);
    if (job->on_end) {
        job->on_end(job);
    }
}

static bool has_room(const JobQueue *queue, Error *error) {
    if (queue->stopping) {
        return fail(error, ERROR_UNAVAILABLE, "the server is stopping");
    }
    return count_in(queue, JOB_QUEUED, JOB_QUEUED) < MAX_QUEUED ||
           fail(error, ERROR_TOO_MANY, "%d jobs are waiting already; try again later", MAX_QUEUED);
}

// Random, so that an id from before a restart names no other job; and exact in JavaScript.
static int64_t new_id(void) {
    char secret[SECRET_SIZE];
    secret_make(secret);
    secret[12] = '\0';
    return strtoll(secret, NULL, 16) + 1;
}

bool job_queue_add(JobQueue *queue, Job *job, Error *error) {
    if (!has_room(queue, error)) {
        job_free(job);
        return false;
    }
    job->id = new_id();
    job->loop = queue->loop;
    job->hub = queue->hub;
    job->queue = queue;
    job->report_end = on_job_ended;
    TAILQ_INSERT_TAIL(&queue->jobs, job, link);
    if (job->kind == JOB_UPLOAD) {
        job_start(job);
    }
    review_soon(queue);
    return true;
}

Job *job_queue_find(const JobQueue *queue, int64_t id) {
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        if (job->id == id) {
            break;
        }
    }
    return job;
}

Job *job_queue_find_resent(const JobQueue *queue, const Digest *resend_key) {
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        if (digest_is_set(resend_key) && digest_equal(&job->resend_key, resend_key)) {
            break;
        }
    }
    return job;
}

static bool is_upload_of(const Job *job, const Digest *token) {
    return job->kind == JOB_UPLOAD && job->output >= 0 && digest_equal(&job->token, token);
}

void job_queue_make_room_for_upload(JobQueue *queue, const Digest *token, int most) {
    Job *stalest = NULL;
    int count = 0;
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        if (is_upload_of(job, token)) {
            count++;
            stalest = stalest && stalest->ended_at <= job->ended_at ? stalest : job;
        }
    }
    if (stalest && count >= most) {
        job_cancel(stalest);
    }
}

void job_queue_stop(JobQueue *queue) {
    queue->stopping = true;
    uv_close((uv_handle_t *)&queue->review, NULL);
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        job_cancel(job);
    }
}

void job_queue_free(JobQueue *queue) {
    for (Job *job = TAILQ_FIRST(&queue->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        job_free(job);
    }
    free(queue);
}
