// What the benchmark programs share.
#pragma once

#include "proto/op_json.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static Error error;

static inline void require(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "benchmark: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// The processor time of all this program's threads, so that neither other work on the machine nor
// its number of cores counts for much.
static inline double milliseconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return 1e3 * (double)time.tv_sec + 1e-6 * (double)time.tv_nsec;
}

// Runs a command that prints the milliseconds it took, and how many things it made.
static inline void run_peer(const char *command, double *milliseconds, int *count) {
    FILE *output = popen(command, "r");
    bool has_run = output && fscanf(output, "%lf %d", milliseconds, count) == 2;
    require((has_run && pclose(output) == 0) || fail(&error, ERROR_INTERNAL, "%s failed", command));
}

// Takes over the JSON.
static inline Op op_of(json_t *json, const Grid *grid) {
    Op op;
    require(op_from_json(json, OP_NEWEST, grid, &op, &error));
    json_decref(json);
    return op;
}

static inline int order_of_times(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

// It sorts them.
static inline double median_time(double *times, int count) {
    qsort(times, count, sizeof *times, order_of_times);
    return times[count / 2];
}
