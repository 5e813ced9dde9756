#include "server/report/metrics.h"

#include "common/base/memory.h"
#include "common/base/print.h"
#include "common/base/text.h"
#include "common/base/version.h"

#include <inttypes.h>
#include <stdatomic.h>

static const struct {
    const char *name, *help;
} descriptions[METRIC_COUNT] = {
    [METRIC_CONNECTIONS] = {"knoll_connections_total", "Connections accepted."},
    [METRIC_REQUESTS] = {"knoll_http_requests_total", "HTTP requests begun."},
    [METRIC_REQUESTS_IN_FLIGHT] = {"knoll_http_requests_in_flight",
                                   "HTTP requests whose answer is yet to be sent."},
    [METRIC_SOCKETS] = {"knoll_sockets", "WebSockets that are open."},
    [METRIC_HTTP_BYTES_SENT] = {"knoll_http_sent_bytes_total", "Bytes of HTTP answers."},
    [METRIC_SOCKET_BYTES_SENT] = {"knoll_socket_sent_bytes_total",
                                  "Bytes of messages sent on WebSockets."},
    [METRIC_SOCKET_BYTES_RECEIVED] = {"knoll_socket_received_bytes_total",
                                      "Bytes of messages received on WebSockets."},
    [METRIC_OPEN_WORLDS] = {"knoll_open_worlds", "Worlds that are in memory."},
    [METRIC_WORLD_OPENINGS] = {"knoll_world_openings_total", "Times that a world was opened."},
    [METRIC_STEPS] = {"knoll_steps_total", "Steps committed."},
    [METRIC_FLIPS] = {"knoll_flips_total", "Undos and redos committed."},
    [METRIC_COMMIT_FAILURES] = {"knoll_commit_failures_total",
                                "Transactions that could not be saved."},
    [METRIC_JOBS_DONE] = {"knoll_jobs_done_total", "Jobs that succeeded."},
    [METRIC_JOBS_FAILED] = {"knoll_jobs_failed_total", "Jobs that failed."},
    [METRIC_JOBS_CANCELLED] = {"knoll_jobs_cancelled_total", "Jobs that were cancelled."},
    [METRIC_LOG_LINES_DROPPED] = {"knoll_log_lines_dropped_total",
                                  "Lines that the log's reader was not ready for."},
};

static const double commit_bounds[] = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025,
                                       0.05,   0.1,   0.25,   1,     5}; // seconds

static _Atomic int64_t values[METRIC_COUNT];
static _Atomic int64_t refusals[ERROR_CODE_COUNT];
static _Atomic int64_t commits[COUNT_OF(commit_bounds) + 1]; // each in its first bucket alone
static _Atomic uint64_t commit_nanoseconds;

void metrics_add(Metric metric, int64_t amount) {
    values[metric] += amount;
}

void metrics_count_refusal(ErrorCode code) {
    refusals[code]++;
}

void metrics_time_commit(uint64_t nanoseconds) {
    int bucket = 0;
    while (bucket < COUNT_OF(commit_bounds) && (double)nanoseconds / 1e9 > commit_bounds[bucket]) {
        bucket++;
    }
    commits[bucket]++;
    commit_nanoseconds += nanoseconds;
}

static void begin_family(Buffer *text, const char *name, const char *type, const char *help) {
    buffer_print(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_write_one(Buffer *text, const char *name, const char *help, double value) {
    begin_family(text, name, text_ends_with(name, "_total") ? "counter" : "gauge", help);
    buffer_print(text, "%s %.16g\n", name, value);
}

static void write_refusals(Buffer *text) {
    begin_family(text, "knoll_refusals_total", "counter",
                 "Errors sent over HTTP and on WebSockets, by their code.");
    for (ErrorCode code = ERROR_INVALID; code < ERROR_CODE_COUNT; code++) {
        buffer_print(text, "knoll_refusals_total{code=\"%s\"} %" PRId64 "\n", error_code_name(code),
                     atomic_load(&refusals[code]));
    }
}

static void write_commits(Buffer *text) {
    const char *name = "knoll_commit_duration_seconds";
    begin_family(text, name, "histogram", "Time taken to put a batch of edits on disk.");
    int64_t count = 0;
    for (int i = 0; i < COUNT_OF(commit_bounds); i++) {
        count += commits[i];
        buffer_print(text, "%s_bucket{le=\"%g\"} %" PRId64 "\n", name, commit_bounds[i], count);
    }
    count += commits[COUNT_OF(commit_bounds)];
    buffer_print(text, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, count);
    buffer_print(text, "%s_sum %.9f\n", name, (double)commit_nanoseconds / 1e9);
    buffer_print(text, "%s_count %" PRId64 "\n", name, count);
}

void metrics_write(Buffer *text) {
    begin_family(text, "knoll_build_info", "gauge", "Always 1.");
    buffer_print(text, "knoll_build_info{version=\"%s\"} 1\n", KNOLL_VERSION);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        metrics_write_one(text, descriptions[metric].name, descriptions[metric].help,
                          (double)values[metric]);
    }
    write_refusals(text);
    write_commits(text);
}
