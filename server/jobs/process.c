#include "server/jobs/process.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct Process {
    uv_process_t handle;
    uv_timer_t time_limit;
    int open_handles;
    ChildReport *report; // the child may have written anything here
    Error killed_for;    // ERROR_NONE unless we killed it
    void (*ended)(void *context, const Notes *notes, const Error *failure_or_null);
    void *context;
};

static void on_handle_closed(uv_handle_t *handle) {
    Process *process = handle->data;
    if (--process->open_handles == 0) {
        munmap(process->report, sizeof *process->report);
        free(process);
    }
}

static void close_handles(Process *process) {
    uv_close((uv_handle_t *)&process->handle, on_handle_closed);
    uv_close((uv_handle_t *)&process->time_limit, on_handle_closed);
}

static Notes reported_notes(const ChildReport *report) {
    Notes notes = {.count = int_max(0, int_min(report->notes.count, MAX_NOTES))};
    for (int i = 0; i < notes.count; i++) {
        text_copy(notes.lines[i], sizeof notes.lines[i], report->notes.lines[i]);
    }
    return notes;
}

static bool check_exit(const Process *process, int64_t status, int signal_number, Error *error) {
    const Error *reported = &process->report->error;
    if (process->killed_for.code != ERROR_NONE) {
        *error = process->killed_for;
        return false;
    }
    if (signal_number != 0) {
        return fail(error, ERROR_INTERNAL, "the job's process died: %s", strsignal(signal_number));
    }
    if (status == EXIT_OUT_OF_MEMORY) {
        return fail(error, ERROR_TOO_LARGE, "the job ran out of memory; it may use up to %d GB",
                    CHILD_MEMORY_GIGABYTES);
    }
    if (status == EXIT_FAILURE && reported->code > ERROR_NONE &&
        reported->code < ERROR_CODE_COUNT) {
        return fail(error, reported->code, "%.*s", (int)sizeof reported->message - 1,
                    reported->message);
    }
    return status == EXIT_SUCCESS ||
           fail(error, ERROR_INTERNAL, "the job's process exited with status %d", (int)status);
}

static void on_exit_of(uv_process_t *handle, int64_t status, int signal_number) {
    Process *process = handle->data;
    Notes notes = reported_notes(process->report);
    Error error;
    bool succeeded = check_exit(process, status, signal_number, &error);
    close_handles(process);
    process->ended(process->context, &notes, succeeded ? NULL : &error);
}

static int64_t seconds_allowed(void) {
    const char *given = getenv("KNOLL_JOB_SECONDS");
    int64_t seconds;
    bool is_given = given && text_to_count(given, &seconds) && seconds > 0 && seconds <= INT32_MAX;
    return is_given ? seconds : CHILD_MINUTES * INT64_C(60);
}

static void on_time_limit(uv_timer_t *timer) {
    Process *process = timer->data;
    error_set(&process->killed_for, ERROR_TOO_LARGE,
              "the job was stopped at its time limit of %" PRId64
              " s; KNOLL_JOB_SECONDS sets another",
              seconds_allowed());
    uv_process_kill(&process->handle, SIGKILL);
}

// Returns its descriptor, or -1. It is sealed, so the child cannot shrink it under our mapping.
static int share_report(ChildReport **report) {
    int memory = memfd_create("knoll-job", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (memory < 0) {
        return -1;
    }
    bool is_sized = ftruncate(memory, sizeof **report) == 0 &&
                    fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL) == 0;
    *report = is_sized ? mmap(NULL, sizeof **report, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0)
                       : MAP_FAILED;
    if (*report == MAP_FAILED) {
        close(memory);
        return -1;
    }
    (*report)->parent = getpid();
    return memory;
}

// Returns a descriptor, or -1.
static int share_options(const json_t *options) {
    int memory = memfd_create("knoll-options", MFD_CLOEXEC);
    char *text = json_to_text(options);
    if (memory >= 0 && write(memory, text, strlen(text)) != (ssize_t)strlen(text)) {
        close(memory);
        memory = -1;
    }
    free(text);
    return memory;
}

static uv_stdio_container_t pass(int descriptor) {
    return (uv_stdio_container_t){.flags = descriptor < 0 ? UV_IGNORE : UV_INHERIT_FD,
                                  .data.fd = descriptor};
}

static bool sets(const char *variable, const char *name) {
    return strncmp(variable, name, strlen(name)) == 0 && variable[strlen(name)] == '=';
}

// Ours without the tokens, in a new array: a child reads files from strangers.
static char **child_environment(void) {
    char **kept = NULL;
    size_t count = 0;
    for (char **variable = environ;; variable++) {
        if (!*variable ||
            !(sets(*variable, "KNOLL_TOKEN") || sets(*variable, "KNOLL_METRICS_TOKEN"))) {
            kept = memory_grow(kept, count, sizeof *kept);
            kept[count++] = *variable;
        }
        if (!*variable) {
            return kept;
        }
    }
}

static int spawn(uv_loop_t *loop, Process *process, const ProcessSpec *spec, int report,
                 int options) {
    char *kind = text_format("%d", spec->kind);
    char *arguments[] = {"knoll", CHILD_COMMAND, kind, (char *)(spec->draft ? spec->draft : ""),
                         NULL};
    uv_stdio_container_t descriptors[CHILD_DESCRIPTOR_COUNT] = {
        [CHILD_INPUT] = pass(spec->input),   [STDERR_FILENO] = pass(STDERR_FILENO),
        [CHILD_OUTPUT] = pass(spec->output), [CHILD_REPORT] = pass(report),
        [CHILD_OPTIONS] = pass(options),
    };
    uv_process_options_t launch = {
        // This very program, even if its file has since been replaced by an upgrade.
        .file = "/proc/self/exe",
        .args = arguments,
        .env = child_environment(),
        .stdio = descriptors,
        .stdio_count = CHILD_DESCRIPTOR_COUNT,
        .exit_cb = on_exit_of,
    };
    int status = uv_spawn(loop, &process->handle, &launch);
    free(launch.env);
    free(kind);
    return status;
}

Process *process_start(uv_loop_t *loop, const ProcessSpec *spec, Error *error) {
    ChildReport *report;
    int options = share_options(spec->options);
    int memory = options < 0 ? -1 : share_report(&report);
    if (memory < 0) {
        error_set(error, ERROR_UNAVAILABLE, "the job cannot be started: %s", strerror(errno));
        if (options >= 0) {
            close(options);
        }
        return NULL;
    }
    if (spec->world) {
        report->world = *spec->world;
    }
    Process *process = memory_new(1, sizeof *process);
    *process = (Process){
        .open_handles = 2, .report = report, .ended = spec->ended, .context = spec->context};
    int status = spawn(loop, process, spec, memory, options);
    close(options);
    close(memory);
    uv_timer_init(loop, &process->time_limit);
    process->handle.data = process;
    process->time_limit.data = process;
    if (status != 0) {
        close_handles(process);
        error_set(error, ERROR_UNAVAILABLE, "the job cannot be started: %s", uv_strerror(status));
        return NULL;
    }
    uv_update_time(loop);
    uv_timer_start(&process->time_limit, on_time_limit, seconds_allowed() * 1000, 0);
    return process;
}

double process_progress(const Process *process) {
    return clamp(progress_fraction(&process->report->progress), 0, 1);
}

json_t *process_printed(const Process *process) {
    return printout_lines(&process->report->printout);
}

void process_kill(Process *process) {
    error_set(&process->killed_for, ERROR_CANCELLED, "cancelled");
    uv_process_kill(&process->handle, SIGKILL);
}
