#include "common/base/clock.h"

#include <math.h>
#include <time.h>

double steady_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void pause_seconds(double seconds) {
    if (seconds > 0) {
        nanosleep(&(struct timespec){(time_t)seconds, (long)(1e9 * fmod(seconds, 1))}, NULL);
    }
}
