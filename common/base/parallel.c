#include "common/base/parallel.h"

#include <pthread.h>
#include <sched.h>

enum {
    MAX_THREADS = 32
};

typedef struct {
    ParallelTask *task;
    void *context;
    int count;
    Progress *progress;
    atomic_int next;
    atomic_bool failed;
    Error *error; // written by whoever sets `failed`
} Team;

static atomic_int chosen_threads;
static _Thread_local bool has_company; // other threads are working on the same job

static void *take_tasks(void *argument) {
    Team *team = argument;
    while (!atomic_load(&team->failed)) {
        int index = atomic_fetch_add(&team->next, 1);
        if (index >= team->count) {
            break;
        }
        Error error;
        bool done = progress_report(team->progress, (double)index / team->count, &error) &&
                    team->task(team->context, index, &error);
        if (!done && !atomic_exchange(&team->failed, true)) {
            *team->error = error;
        }
    }
    return NULL;
}

static void *help(void *team) {
    has_company = true;
    return take_tasks(team);
}

void parallel_set_threads(int count) {
    atomic_store(&chosen_threads, count);
}

static int thread_count(void) {
    int chosen = has_company ? 1 : atomic_load(&chosen_threads);
    if (chosen > 0) {
        return chosen;
    }
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool parallel_for(int count, ParallelTask *task, void *context, Progress *progress, Error *error) {
    Team team = {
        .task = task, .context = context, .count = count, .progress = progress, .error = error};
    pthread_t helpers[MAX_THREADS];
    int wanted = int_min(int_min(thread_count(), count), MAX_THREADS) - 1;
    int started = 0;
    // If a thread cannot be had, the others do its share.
    while (started < wanted && pthread_create(&helpers[started], NULL, help, &team) == 0) {
        started++;
    }
    bool had_company = has_company;
    has_company |= started > 0;
    take_tasks(&team);
    has_company = had_company;
    for (int i = 0; i < started; i++) {
        pthread_join(helpers[i], NULL);
    }
    return !atomic_load(&team.failed);
}

bool parallel_if(bool is_worth_it, int count, ParallelTask *task, void *context, Error *error) {
    if (is_worth_it) {
        return parallel_for(count, task, context, NULL, error);
    }
    for (int i = 0; i < count; i++) {
        if (!task(context, i, error)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    Rect area;
    BandTask *task;
    void *context;
} Banding;

static bool do_band(void *context, int index, Error *error) {
    (void)error;
    const Banding *banding = context;
    Rect band = banding->area;
    band.y0 += index * PARALLEL_BAND_ROWS;
    band.y1 = int_min(band.y1, band.y0 + PARALLEL_BAND_ROWS);
    banding->task(banding->context, band);
    return true;
}

void parallel_bands(Rect area, BandTask *task, void *context) {
    Banding banding = {.area = area, .task = task, .context = context};
    int count = (rect_height(area) + PARALLEL_BAND_ROWS - 1) / PARALLEL_BAND_ROWS;
    Error never;
    parallel_if(rect_area(area) > PARALLEL_SAMPLES, count, do_band, &banding, &never);
}
