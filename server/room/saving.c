#include "server/room/saving.h"

#include "server/report/journal.h"
#include "server/report/metrics.h"

static void set_trouble(Desk *desk, const Error *trouble) {
    uv_mutex_lock(&desk->mutex);
    desk->trouble = *trouble;
    uv_mutex_unlock(&desk->mutex);
}

bool saving_commit(Desk *desk, World *world, bool has_edits, Error *error) {
    int64_t revisions = world->now.revision - world->committed.revision;
    uint64_t start = uv_hrtime();
    if (!world_commit(world, error)) {
        journal(LEVEL_ERROR, "%s: nothing could be saved: %s", desk->name, error->message);
        metrics_add(METRIC_COMMIT_FAILURES, 1);
        if (has_edits) {
            set_trouble(desk, error);
        }
        return false;
    }
    if (revisions > 0) {
        metrics_time_commit(uv_hrtime() - start);
        metrics_add(METRIC_STEPS, world->changes.steps);
        metrics_add(METRIC_FLIPS, revisions - world->changes.steps);
        set_trouble(desk, &(Error){0});
    }
    return true;
}
