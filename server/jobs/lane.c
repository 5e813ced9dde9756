#include "server/jobs/lane.h"

#include <stdlib.h>

void lanes_reserve_threads(void) {
    setenv("UV_THREADPOOL_SIZE", "16", 0);
}

void lane_init(Lane *lane, uv_loop_t *loop, int width) {
    *lane = (Lane){.loop = loop, .free_places = width};
    STAILQ_INIT(&lane->waiting);
}

static void start_waiting(Lane *lane);

static void run(uv_work_t *request) {
    LaneWork *work = request->data;
    work->run(work);
}

static void finish(uv_work_t *request, int status) {
    (void)status;
    LaneWork *work = request->data;
    work->lane->free_places++;
    start_waiting(work->lane);
    work->done(work);
}

static void start_waiting(Lane *lane) {
    while (lane->free_places > 0 && !STAILQ_EMPTY(&lane->waiting)) {
        LaneWork *work = STAILQ_FIRST(&lane->waiting);
        STAILQ_REMOVE_HEAD(&lane->waiting, link);
        lane->free_places--;
        work->request.data = work;
        uv_queue_work(lane->loop, &work->request, run, finish);
    }
}

void lane_add(Lane *lane, LaneWork *work) {
    work->lane = lane;
    STAILQ_INSERT_TAIL(&lane->waiting, work, link);
    start_waiting(lane);
}
