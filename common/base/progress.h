// How long work tells another thread how far it is, and learns that it is no longer wanted.
// A zeroed Progress is ready, and the working side's functions take NULL when nobody is watching.
#pragma once

#include "common/base/error.h"

#include <stdatomic.h>

typedef struct {
    atomic_bool cancelled;
    _Atomic double fraction;
    double allowed, deadline; // in seconds; 0 for no limit
    // The shares that lie before and after: the part being worked on, of the whole; and the present
    // phase, of that part.
    struct {
        double before, after;
    } part, phase;
} Progress;

// Reports from now on, 0 to 1, stand for `start` to `end` of the whole.
void progress_phase(Progress *progress, double start, double end);

// For work made of parts that set phases of their own: all that follows, phases too, stands for
// `start` to `end` of the whole.
void progress_narrow(Progress *progress, double start, double end);

// Makes it as new, while nothing is reporting to it.
void progress_reset(Progress *progress);

// For the working side: the work may take this long from now.
void progress_limit(Progress *progress, double seconds);

// These two fail with ERROR_CANCELLED once the work has been cancelled, and with ERROR_TOO_LARGE
// once it is out of time.
bool progress_check(const Progress *progress, Error *error);
bool progress_report(Progress *progress, double fraction, Error *error);

void progress_cancel(Progress *progress);
double progress_fraction(const Progress *progress);
