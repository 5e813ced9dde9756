#include "server/jobs/lane.h"

#include <stdlib.h>

#define POOL_THREADS "20"

void lanes_reserve_threads(void) {
    // A smaller number, set for Node's sake, would let slow work hold up everyone's tiles.
    const char *given = getenv("UV_THREADPOOL_SIZE");
    if (!given || strtol(given, NULL, 10) < strtol(POOL_THREADS, NULL, 10)) {
        setenv("UV_THREADPOOL_SIZE", POOL_THREADS, 1);
    }
}

void lane_init(Lane *lane, uv_loop_t *loop, int width) {
    *lane = (Lane){.loop = loop, .free_places = width, .waiting.most_at_once = width - 1};
}

static void start_waiting(Lane *lane);

static void run(uv_work_t *request) {
    LaneWork *work = request->data;
    uint64_t start = uv_hrtime();
    work->run(work);
    work->nanoseconds = uv_hrtime() - start;
}

static void finish(uv_work_t *request, int status) {
    (void)status;
    LaneWork *work = request->data;
    work->lane->free_places++;
    turns_finish(&work->lane->waiting, &work->author, (double)work->nanoseconds + 1);
    start_waiting(work->lane);
    work->done(work);
}

static void start_waiting(Lane *lane) {
    for (LaneWork *work; lane->free_places > 0 && (work = turns_take(&lane->waiting));) {
        lane->free_places--;
        work->request.data = work;
        uv_queue_work(lane->loop, &work->request, run, finish);
    }
}

void lane_add(Lane *lane, LaneWork *work) {
    work->lane = lane;
    turns_add(&lane->waiting, &work->author, work);
    start_waiting(lane);
}
