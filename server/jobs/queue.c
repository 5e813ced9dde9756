#include "server/jobs/queue.h"

#include "common/base/memory.h"
#include "server/report/journal.h"
#include "server/report/metrics.h"

enum {
    MAX_RUNNING = 2,
    MAX_QUEUED = 64,
    MAX_KEPT = 128, // ended jobs; each export among them holds a file
    // One link may have no more than these, so that there is room for others.
    LINK_MAX_RUNNING = 1,
    LINK_MAX_QUEUED = 16,
    LINK_MAX_KEPT = 32,
    KEPT_MS = 10 * 60 * 1000,
    SWEEP_MS = 10 * 1000,
};

struct JobQueue {
    uv_loop_t *loop;
    Hub *hub;
    uv_timer_t review;
    bool stopping;
    int64_t round;          // of the job that started last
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

static int count_of_link(const JobQueue *queue, const Job *one, JobState first, JobState last) {
    int count = 0;
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        count += one->is_invited && job->state >= first && job->state <= last &&
                 digest_equal(&job->token, &one->token);
    }
    return count;
}

// NULL if none may start.
static Job *next_to_start(const JobQueue *queue) {
    Job *next = NULL;
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        if (job->state == JOB_QUEUED && (!next || job->round < next->round) &&
            count_of_link(queue, job, JOB_RUNNING, JOB_RUNNING) < LINK_MAX_RUNNING) {
            next = job;
        }
    }
    return count_in(queue, JOB_RUNNING, JOB_RUNNING) < MAX_RUNNING ? next : NULL;
}

// Jobs are started and freed only here, never inside a call that may be using them.
static void review(uv_timer_t *timer) {
    JobQueue *queue = timer->data;
    int kept = count_in(queue, JOB_DONE, JOB_CANCELLED);
    for (Job *job = TAILQ_FIRST(&queue->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job_has_ended(job) &&
            (kept > MAX_KEPT ||
             count_of_link(queue, job, JOB_DONE, JOB_CANCELLED) > LINK_MAX_KEPT ||
             uv_now(queue->loop) - job->ended_at > KEPT_MS)) {
            TAILQ_REMOVE(&queue->jobs, job, link);
            job_free(job);
            kept--;
        }
    }
    for (Job *job = next_to_start(queue); job; job = next_to_start(queue)) {
        queue->round = job->round;
        job_start(job);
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

static bool has_room(const JobQueue *queue, const Job *job, Error *error) {
    if (queue->stopping) {
        return fail(error, ERROR_UNAVAILABLE, "the server is stopping");
    }
    if (count_of_link(queue, job, JOB_QUEUED, JOB_QUEUED) >= LINK_MAX_QUEUED) {
        return fail(error, ERROR_TOO_MANY,
                    "%d jobs of this link are waiting already; try again later", LINK_MAX_QUEUED);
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

static int64_t next_round(const JobQueue *queue, const Digest *token) {
    int64_t round = queue->round;
    Job *job;
    TAILQ_FOREACH(job, &queue->jobs, link) {
        if (!job_has_ended(job) && job->round >= round && digest_equal(&job->token, token)) {
            round = job->round + 1;
        }
    }
    return round;
}

bool job_queue_add(JobQueue *queue, Job *job, Error *error) {
    if (!has_room(queue, job, error)) {
        job_free(job);
        return false;
    }
    job->id = new_id();
    job->round = next_round(queue, &job->token);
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
