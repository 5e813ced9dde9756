#include "server/net/http/monitoring.h"

#include "server/api/endpoints.h"
#include "server/report/journal.h"
#include "server/report/metrics.h"

#include <dirent.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static int count_descriptors(void) {
    DIR *listing = opendir("/proc/self/fd");
    int count = 0;
    if (listing) {
        for (const struct dirent *item = readdir(listing); item; item = readdir(listing)) {
            count += item->d_name[0] != '.';
        }
        closedir(listing);
    }
    return count;
}

// Under the names that Prometheus's own libraries give them.
static void write_process(const Api *api, Buffer *text) {
    struct rusage usage = {0};
    struct rlimit descriptors = {0};
    size_t resident = 0;
    getrusage(RUSAGE_SELF, &usage);
    getrlimit(RLIMIT_NOFILE, &descriptors);
    uv_resident_set_memory(&resident);
    metrics_write_one(text, "process_cpu_seconds_total", "Processor time used, without jobs'.",
                      seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    metrics_write_one(text, "process_resident_memory_bytes", "Memory in use, without jobs'.",
                      (double)resident);
    metrics_write_one(text, "process_open_fds", "Open files and connections.", count_descriptors());
    metrics_write_one(text, "process_max_fds", "The most that there may be.",
                      (double)descriptors.rlim_cur);
    metrics_write_one(text, "process_start_time_seconds", "When it started, since 1970.",
                      (double)api->start_time / 1000);
}

static void write_disk(const Api *api, Buffer *text) {
    struct statvfs disk;
    if (statvfs(hub_folder(api->hub), &disk) == 0) {
        metrics_write_one(text, "knoll_disk_free_bytes", "Room left where the worlds are kept.",
                          (double)disk.f_bavail * (double)disk.f_frsize);
    }
}

bool monitoring_write_page(const Api *api, const char *token, Buffer *text, Error *error) {
    Digest given = digest_of(token);
    if (!*token || !(server_tokens_have(&api->server_tokens, &given) ||
                     digest_equal(&given, &api->metrics_token))) {
        return fail(error, ERROR_UNAUTHORIZED,
                    "the metrics need the server's token, or the one in its KNOLL_METRICS_TOKEN");
    }
    metrics_write(text);
    metrics_write_one(text, "knoll_jobs_queued", "Jobs that wait their turn.",
                      job_queue_count(api->jobs, JOB_QUEUED));
    metrics_write_one(text, "knoll_jobs_running", "Jobs at work.",
                      job_queue_count(api->jobs, JOB_RUNNING));
    write_disk(api, text);
    write_process(api, text);
    return true;
}

// An address as it was typed may hold anything, so the route's pattern stands for it.
static void log_answer(Level level, const Request *request, int status, const char *detail) {
    const Endpoint *endpoint = request ? request->endpoint : NULL;
    if (!endpoint) {
        journal(level, "a request for no route of the API: %d %s", status, detail);
        return;
    }
    journal(level, "%s%s%s %s: %d%s%s", request->world, request->world[0] ? ": " : "",
            endpoint->method, endpoint->pattern, status, *detail ? " " : "", detail);
}

// A refusal is the client's affair, and a stranger must not be able to fill the log with them.
void monitoring_note_refusal(const Request *request, const Error *error) {
    metrics_count_refusal(error->code);
    int status = status_of_error(error->code);
    if (status == 500) {
        log_answer(LEVEL_ERROR, request, status, error->message);
    } else {
        log_answer(LEVEL_DEBUG, request, status, error_code_name(error->code));
    }
}

void monitoring_note_answer(const Request *request) {
    if (request->status < 400) {
        log_answer(LEVEL_DEBUG, request, request->status, "");
        return;
    }
    Error error;
    json_to_error(json_object_get(request->json, "error"), &error);
    monitoring_note_refusal(request, &error);
}
