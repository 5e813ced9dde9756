#include "server/jobs/job.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/files/scratch.h"
#include "proto/params_json.h"
#include "server/jobs/export_query.h"
#include "server/jobs/handover.h"
#include "server/store/file/copy.h"
#include "server/store/file/trash.h"
#include "server/store/file/world_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 20
};

Job *job_new(JobKind kind, const char *world, json_t *options) {
    Job *job = memory_new(1, sizeof *job);
    *job = (Job){.kind = kind, .options = json_incref(options), .input = -1, .output = -1};
    text_copy(job->world, sizeof job->world, world);
    if (kind == JOB_NEW || kind == JOB_IMPORT || kind == JOB_RESTORE) {
        text_copy(job->made, sizeof job->made, world);
    }
    return job;
}

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

static void release_snapshot(Job *job) {
    snapshot_release(job->snapshot);
    job->snapshot = NULL;
    hub_release(&job->hold);
}

static void on_evict(Hold *hold) {
    job_cancel(hold->context);
}

void job_hold_world(Job *job, const Hold *held) {
    job->hold = (Hold){.evict = on_evict, .context = job};
    hub_hold_again(held, &job->hold);
}

void job_take_snapshot(Job *job, const Hold *held) {
    job_hold_world(job, held);
    job->snapshot = snapshot_retain(room_snapshot(held->room));
}

// It has failed if its error is set.
static void end(Job *job) {
    if (job->error.code == ERROR_NONE) {
        job->state = JOB_DONE;
    } else {
        job->state = job->error.code == ERROR_CANCELLED ? JOB_CANCELLED : JOB_FAILED;
        close_descriptor(&job->output);
        if (job->draft) {
            world_file_remove_draft(job->draft);
        }
    }
    close_descriptor(&job->input);
    release_snapshot(job);
    job->report_end(job);
}

static void install_draft(void *context) {
    Job *job = context;
    if (job->error.code == ERROR_NONE) {
        char *path = hub_path(job->hub, job->made);
        bool was_there;
        if (!job->replaces) {
            world_file_install(job->draft, path, false, &job->error);
        } else if (trash_replace(job->draft, path, &was_there, &job->error) && was_there) {
            notes_add(&job->notes, TRASH_NOTE);
        }
        free(path);
    }
    end(job);
}

static void keep_draft_as_output(Job *job) {
    job->output = open(job->draft, O_RDONLY | O_CLOEXEC);
    if (job->output < 0) {
        error_set(&job->error, ERROR_STORAGE, "the new world cannot be read: %s", strerror(errno));
    }
    unlink(job->draft);
}

static void finish_when_idle(Job *job) {
    if (job->process || job->pipe || job->copy.is_running) {
        return;
    }
    // The child sees only that its input ended early; the cause is known on this side.
    if (job->handover_error.code != ERROR_NONE && job->handover_error.code != ERROR_CANCELLED) {
        job->error = job->handover_error;
    }
    if (!job->made[0]) {
        if (job->draft && job->error.code == ERROR_NONE) {
            keep_draft_as_output(job);
        }
        end(job);
    } else if (job->replaces && job->error.code == ERROR_NONE) {
        hub_vacate(job->hub, job->made, install_draft, job);
    } else {
        install_draft(job);
    }
}

static void on_process_ended(void *context, const Notes *notes, const Error *failure) {
    Job *job = context;
    job->printed = process_printed(job->process);
    job->process = NULL;
    job->notes = *notes;
    if (failure) {
        job->error = *failure;
    }
    finish_when_idle(job);
}

static void run_handover(uv_work_t *request) {
    Job *job = request->data;
    ExportOptions options;
    if (job->kind != JOB_EXPORT) {
        handover_write(job->snapshot->terrain, NULL, job->pipe, &job->handover_error);
    } else if (export_outline_from_json(job->options, &options, &job->handover_error)) {
        handover_write(job->snapshot->terrain, &options, job->pipe, &job->handover_error);
    }
    fclose(job->pipe);
}

static void on_handed_over(uv_work_t *request, int status) {
    (void)status;
    Job *job = request->data;
    job->pipe = NULL;
    release_snapshot(job);
    finish_when_idle(job);
}

static bool start_handover(Job *job) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return fail(&job->error, ERROR_UNAVAILABLE, "the job cannot be started: %s",
                    strerror(errno));
    }
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);
    job->input = ends[0];
    job->pipe = fdopen(ends[1], "wb");
    if (!job->pipe) {
        close(ends[1]);
        return fail(&job->error, ERROR_UNAVAILABLE, "the job cannot be started: out of memory");
    }
    job->handover.data = job;
    uv_queue_work(job->loop, &job->handover, run_handover, on_handed_over);
    return true;
}

static void run_copy(uv_work_t *request) {
    Job *job = request->data;
    char *path = hub_path(job->hub, job->world);
    store_copy(path, job->draft, job->copy_kind, &job->copy.progress, &job->copy.error);
    free(path);
}

static void on_copied(uv_work_t *request, int status) {
    (void)status;
    Job *job = request->data;
    job->copy.is_running = false;
    if (job->error.code == ERROR_NONE) {
        job->error = job->copy.error;
    }
    finish_when_idle(job);
}

static void start_copy(Job *job) {
    job->copy.is_running = true;
    job->copy.work.data = job;
    uv_queue_work(job->loop, &job->copy.work, run_copy, on_copied);
}

static bool prepare(Job *job) {
    if (job->made[0] || job->kind == JOB_RESAMPLE || job->kind == JOB_COPY) {
        char *path = job->made[0] ? hub_path(job->hub, job->made)
                                  : text_format("%s/", scratch_folder(hub_folder(job->hub)));
        job->draft = world_file_draft_name(path);
        free(path);
        // Those that a crash left were too fresh to be swept when the server came back.
        if (hub_serves_folder(job->hub)) {
            world_file_sweep_drafts(hub_folder(job->hub));
        }
    } else if ((job->output = scratch_open(hub_folder(job->hub), &job->error)) < 0) {
        return false;
    }
    return !job->snapshot || start_handover(job);
}

void job_start(Job *job) {
    job->state = JOB_RUNNING;
    bool is_ready = job->kind != JOB_UPLOAD && prepare(job);
    if (is_ready && job->kind == JOB_COPY) {
        start_copy(job);
    } else if (is_ready) {
        ProcessSpec spec = {
            .kind = job->kind,
            .options = job->options,
            .draft = job->draft,
            .world = job->hold.room ? terrain_grid(room_snapshot(job->hold.room)->terrain) : NULL,
            .input = job->input,
            .output = job->output,
            .ended = on_process_ended,
            .context = job,
        };
        job->process = process_start(job->loop, &spec, &job->error);
    }
    // With our end closed, the handover stops as soon as the child is gone.
    close_descriptor(&job->input);
    finish_when_idle(job);
}

double job_progress(const Job *job) {
    if (job->process) {
        return process_progress(job->process);
    }
    if (job->copy.is_running) {
        return progress_fraction(&job->copy.progress);
    }
    return job->state == JOB_DONE || job->state == JOB_RUNNING ? 1 : 0;
}

json_t *job_printed(const Job *job) {
    if (job->process) {
        return process_printed(job->process);
    }
    return job->printed ? json_copy(job->printed) : json_array();
}

int job_open_result(const Job *job, Error *error) {
    int file = -1;
    if (!job_has_ended(job)) {
        error_set(error, ERROR_BUSY, "the job has not finished");
    } else if (job->output < 0 || job->kind == JOB_UPLOAD) {
        error_set(error, ERROR_NOT_FOUND, "the job has no file to download");
    } else if ((file = fcntl(job->output, F_DUPFD_CLOEXEC, 0)) < 0) {
        error_set(error, ERROR_UNAVAILABLE, "the file cannot be opened: %s", strerror(errno));
    }
    return file;
}

void job_cancel(Job *job) {
    if (job_has_ended(job)) {
        close_descriptor(&job->output);
        return;
    }
    error_set(&job->error, ERROR_CANCELLED, "cancelled");
    progress_cancel(&job->copy.progress);
    if (job->process) {
        process_kill(job->process);
    } else if (job->state == JOB_QUEUED) {
        end(job);
    }
}

void job_free(Job *job) {
    close_descriptor(&job->input);
    close_descriptor(&job->output);
    release_snapshot(job);
    json_decref(job->options);
    json_decref(job->printed);
    free(job->draft);
    free(job);
}
