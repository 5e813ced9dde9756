// What the process counts about itself, for /metrics. From any thread. Nothing here names a world
// or a person.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

#include <stdint.h>

typedef enum {
    METRIC_CONNECTIONS,
    METRIC_REQUESTS,
    METRIC_REQUESTS_IN_FLIGHT,
    METRIC_SOCKETS,
    METRIC_HTTP_BYTES_SENT,
    METRIC_SOCKET_BYTES_SENT,
    METRIC_SOCKET_BYTES_RECEIVED,
    METRIC_OPEN_WORLDS,
    METRIC_WORLD_OPENINGS,
    METRIC_STEPS,
    METRIC_FLIPS,
    METRIC_COMMIT_FAILURES,
    METRIC_JOBS_DONE,
    METRIC_JOBS_FAILED,
    METRIC_JOBS_CANCELLED,
    METRIC_LOG_LINES_DROPPED,
    METRIC_COUNT,
} Metric;

// Only a gauge takes a negative amount.
void metrics_add(Metric metric, int64_t amount);

void metrics_count_refusal(ErrorCode code);
void metrics_time_commit(uint64_t nanoseconds);

// Appends all of those, in Prometheus's text format.
void metrics_write(Buffer *text);

// Appends one that is measured when it is asked for. A name that ends in _total is a counter's.
void metrics_write_one(Buffer *text, const char *name, const char *help, double value);
