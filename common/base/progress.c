#include "common/base/progress.h"

#include "common/base/clock.h"

void progress_phase(Progress *progress, double start, double end) {
    if (progress) {
        progress->phase.before = start;
        progress->phase.after = 1 - end;
    }
}

void progress_narrow(Progress *progress, double start, double end) {
    if (progress) {
        progress->part.before = start;
        progress->part.after = 1 - end;
        progress_phase(progress, 0, 1);
    }
}

void progress_reset(Progress *progress) {
    progress_narrow(progress, 0, 1);
    atomic_store(&progress->fraction, 0);
    atomic_store(&progress->cancelled, false);
    progress->allowed = 0;
}

void progress_limit(Progress *progress, double seconds) {
    progress->allowed = seconds;
    progress->deadline = steady_seconds() + seconds;
}

bool progress_check(const Progress *progress, Error *error) {
    if (progress && progress->allowed > 0 && steady_seconds() >= progress->deadline) {
        return fail(error, ERROR_TOO_LARGE,
                    "this takes over the %g s that a server allows; ask for less at once",
                    progress->allowed);
    }
    bool is_cancelled = progress && atomic_load(&progress->cancelled);
    return !is_cancelled || fail(error, ERROR_CANCELLED, "cancelled");
}

bool progress_report(Progress *progress, double fraction, Error *error) {
    if (!progress) {
        return true;
    }
    fraction =
        progress->phase.before + fraction * (1 - progress->phase.before - progress->phase.after);
    fraction =
        progress->part.before + fraction * (1 - progress->part.before - progress->part.after);
    atomic_store(&progress->fraction, fraction);
    return progress_check(progress, error);
}

void progress_cancel(Progress *progress) {
    atomic_store(&progress->cancelled, true);
}

double progress_fraction(const Progress *progress) {
    return atomic_load(&progress->fraction);
}
