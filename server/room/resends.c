#include "server/room/resends.h"

#include "common/base/memory.h"

typedef struct {
    uv_work_t work;
    Desk *desk;
    RoomTask *task;
} Search;

static bool lists(const RoomTasks *tasks, const Digest *key) {
    const RoomTask *task;
    STAILQ_FOREACH(task, tasks, link) {
        if (digest_equal(&task->resend_key, key)) {
            break;
        }
    }
    return task != NULL;
}

static bool has_key(void *task, const void *key) {
    return digest_equal(&((RoomTask *)task)->resend_key, key);
}

bool resends_is_under_way(const Desk *desk, const Digest *key) {
    if (!digest_is_set(key)) {
        return false;
    }
    for (WorkKind kind = 0; kind < WORK_KIND_COUNT; kind++) {
        const RoomTask *task = desk->work[kind].task;
        if (task && digest_equal(&task->resend_key, key)) {
            return true;
        }
    }
    return turns_any(&desk->turns, has_key, key) || lists(&desk->waiting, key) ||
           lists(&desk->parked, key);
}

static void hand_back(Desk *desk, RoomTask *task) {
    News news;
    news_init(&news);
    STAILQ_INSERT_TAIL(&news.finished, task, link);
    desk_post(desk, &news);
}

static void find_receipt(uv_work_t *work) {
    Search *search = (Search *)work;
    search->task->answer = store_find_receipt(search->desk->store, &search->task->resend_key);
}

static void on_searched(uv_work_t *work, int status) {
    (void)status;
    Search *search = (Search *)work;
    hand_back(search->desk, search->task);
    free(search);
}

void resends_hand_back(Desk *desk, RoomTask *task) {
    if (task->error.code != ERROR_BUSY || !digest_is_set(&task->resend_key)) {
        hand_back(desk, task);
        return;
    }
    Search *search = memory_new(1, sizeof *search);
    *search = (Search){.desk = desk, .task = task};
    uv_queue_work(desk->bell.loop, &search->work, find_receipt, on_searched);
}
