// Clocks, and the copy that kernels are measured by. Times are in milliseconds.
#pragma once

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static inline double milliseconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return 1e3 * (double)time.tv_sec + 1e-6 * (double)time.tv_nsec;
}

// The processor time of all this program's threads, so that neither other work on the machine nor
// its number of cores counts for much.
static inline double milliseconds_now(void) {
    return milliseconds_on(CLOCK_PROCESS_CPUTIME_ID);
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

// Of a square of heights. The best of many: so in the cache if it fits there, and not all within
// one slow spell of the machine, which would flatter what is compared with it.
static inline double time_of_memcpy(int side) {
    const int rounds = 500;
    // Through a pointer that the compiler cannot see into, or it would leave the copy out.
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    size_t size = sizeof(float) * side * side;
    char *source = memset(memory_new(1, size), 1, size);
    char *target = memory_new(1, size);
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        double start = milliseconds_now();
        copy(target, source, size);
        best = fmin(best, milliseconds_now() - start);
    }
    free(source);
    free(target);
    return best;
}
