#pragma once

#include "common/base/progress.h"
#include "common/base/rect.h"

typedef bool ParallelTask(void *context, int index, Error *error);

// Runs task(context, 0 .. count - 1) on all cores, in no set order, and waits. It stops early when
// a task fails or the work is cancelled. Called from such a task, it starts no more threads.
bool parallel_for(int count, ParallelTask *task, void *context, Progress *progress, Error *error);

// The same with no progress, and on this thread alone unless the work is worth starting others for.
bool parallel_if(bool is_worth_it, int count, ParallelTask *task, void *context, Error *error);

enum {
    PARALLEL_BAND_ROWS = 64,
    // More than these are worth starting threads for, even if little is done to each.
    PARALLEL_SAMPLES = 1 << 18,
};

typedef void BandTask(void *context, Rect band);

// Cuts an area into bands of PARALLEL_BAND_ROWS from its top, and does them on all cores if it is
// large.
void parallel_bands(Rect area, BandTask *task, void *context);

// For tests and benchmarks: how many threads to use from now on. 0 is one for each core.
void parallel_set_threads(int count);
