// The room's own thread, which keeps the world: it runs tasks in batches, a transaction each.
#include "server/room/desk.h"

#include "server/report/journal.h"
#include "server/report/metrics.h"
#include "server/room/saving.h"
#include "server/room/world/steps.h"
#include "server/room/world/study_clock.h"
#include "server/store/receipts.h"

#include <inttypes.h>
#include <string.h>

// A transaction takes no further task after this long, so that answers keep flowing under load.
#define BATCH_NANOSECONDS (15 * UINT64_C(1000000))

typedef struct {
    Desk *desk;
    World *world;
    RoomTask *slow;   // the task that is at background work, until it has finished
    bool slow_is_due; // its thread is to start after this commit
    bool has_thread;  // one that has not been joined
    uv_thread_t thread;
    News news;      // of this batch
    bool is_timing; // a study's participant
} Keeper;

// With the mutex held.
static void begin_work(Desk *desk, WorkKind kind, const RoomTask *task) {
    Work *work = &desk->work[kind];
    work->task = task;
    work->started = uv_hrtime();
    progress_reset(&work->progress);
    if (desk->stopping) {
        progress_cancel(&work->progress);
    }
}

static void end_work(Desk *desk, WorkKind kind) {
    uv_mutex_lock(&desk->mutex);
    desk->work[kind].task = NULL;
    uv_mutex_unlock(&desk->mutex);
}

// With the mutex held. NULL if there is none.
static RoomTask *next_task(const Desk *desk) {
    return STAILQ_EMPTY(&desk->waiting) ? turns_peek(&desk->turns) : STAILQ_FIRST(&desk->waiting);
}

// With the mutex held.
static RoomTask *take(Desk *desk) {
    RoomTask *task = STAILQ_FIRST(&desk->waiting);
    if (task) {
        STAILQ_REMOVE_HEAD(&desk->waiting, link);
    } else {
        task = turns_take(&desk->turns);
    }
    begin_work(desk, WORK_BUSY, task->holds_world ? task : NULL);
    return task;
}

// Waits for a task, or for a study's clock to need a tick, when `first` is NULL. Returns false once
// the room is closing.
static bool take_first(const Keeper *keeper, RoomTask **first) {
    Desk *desk = keeper->desk;
    bool needs_tick = false;
    uv_mutex_lock(&desk->mutex);
    while (!next_task(desk) && !desk->closing && !needs_tick) {
        if (keeper->is_timing) {
            needs_tick =
                uv_cond_timedwait(&desk->has_tasks, &desk->mutex, STUDY_TICK_NANOSECONDS) != 0;
        } else {
            uv_cond_wait(&desk->has_tasks, &desk->mutex);
        }
    }
    *first = next_task(desk) ? take(desk) : NULL;
    uv_mutex_unlock(&desk->mutex);
    return *first || needs_tick;
}

// NULL unless the next task can share the first one's transaction. Reads keep apart from writes, so
// as not to fail with them.
static RoomTask *take_another(Desk *desk, const RoomTask *first) {
    uv_mutex_lock(&desk->mutex);
    const RoomTask *next = next_task(desk);
    bool can_share =
        next && next->writes == first->writes && !next->holds_world && !desk->work[WORK_BUSY].task;
    RoomTask *task = can_share ? take(desk) : NULL;
    uv_mutex_unlock(&desk->mutex);
    return task;
}

// Puts them ahead of all that are waiting, and leaves the list empty.
static void put_back(Desk *desk, RoomTasks *tasks) {
    uv_mutex_lock(&desk->mutex);
    STAILQ_CONCAT(tasks, &desk->waiting);
    STAILQ_CONCAT(&desk->waiting, tasks);
    uv_cond_signal(&desk->has_tasks);
    uv_mutex_unlock(&desk->mutex);
}

static void run_background(void *argument) {
    const Keeper *keeper = argument;
    Desk *desk = keeper->desk;
    RoomTask *task = keeper->slow;
    task->background(task, &desk->work[WORK_REPLAYING].progress);
    RoomTasks alone = STAILQ_HEAD_INITIALIZER(alone);
    STAILQ_INSERT_HEAD(&alone, task, link);
    put_back(desk, &alone);
}

static void start_background(Keeper *keeper) {
    keeper->has_thread = uv_thread_create(&keeper->thread, run_background, keeper) == 0;
    if (!keeper->has_thread) {
        run_background(keeper);
    }
}

static bool cancel_if_resend(void *item, const void *context) {
    RoomTask *task = item;
    const RoomTask *cancelled = context;
    if (digest_equal(&task->resend_key, &cancelled->resend_key)) {
        task->error = cancelled->error;
    }
    return false;
}

// Otherwise a resend that has been waiting for the task would do the cancelled work after all.
static void cancel_resends(Desk *desk, const RoomTask *cancelled) {
    uv_mutex_lock(&desk->mutex);
    RoomTask *task;
    STAILQ_FOREACH(task, &desk->waiting, link) {
        cancel_if_resend(task, cancelled);
    }
    turns_any(&desk->turns, cancel_if_resend, cancelled);
    uv_mutex_unlock(&desk->mutex);
}

static bool is_cancelled(const RoomTask *task) {
    return !task->answer && task->error.code == ERROR_CANCELLED;
}

static void finish(Keeper *keeper, RoomTask *task) {
    bool was_lasting = task->holds_world || task == keeper->slow;
    if (task->tidy) {
        task->tidy(task, keeper->world);
    }
    if (task == keeper->slow) {
        keeper->slow = NULL;
        end_work(keeper->desk, WORK_REPLAYING);
        put_back(keeper->desk, &keeper->desk->parked);
    }
    if (was_lasting && is_cancelled(task) && digest_is_set(&task->resend_key)) {
        cancel_resends(keeper->desk, task);
    }
    STAILQ_INSERT_TAIL(&keeper->news.finished, task, link);
}

static void send_to_background(Keeper *keeper, RoomTask *task) {
    if (task != keeper->slow) {
        uv_mutex_lock(&keeper->desk->mutex);
        begin_work(keeper->desk, WORK_REPLAYING, task);
        uv_mutex_unlock(&keeper->desk->mutex);
    }
    keeper->slow = task;
    keeper->slow_is_due = true;
}

static void answer(Keeper *keeper, RoomTask *task) {
    Db *db = keeper->world->store->db;
    Work *work = &keeper->desk->work[task == keeper->slow ? WORK_REPLAYING : WORK_BUSY];
    task->answer = receipts_find(db, &task->resend_key);
    if (!task->answer && !is_cancelled(task) && progress_check(&work->progress, &task->error)) {
        task->answer = task->run(task, keeper->world, &work->progress, &task->error);
        if (task->answer) {
            receipts_add(db, &task->resend_key, task->answer);
        }
    }
}

static void end_turn(Desk *desk, const RoomTask *task, int64_t microseconds) {
    uv_mutex_lock(&desk->mutex);
    turns_finish(&desk->turns, &task->author, (double)microseconds + 1);
    uv_mutex_unlock(&desk->mutex);
}

static void run_task(Keeper *keeper, RoomTask *task) {
    if (task == keeper->slow && keeper->has_thread) {
        uv_thread_join(&keeper->thread);
        keeper->has_thread = false;
    }
    bool is_first_run = task->turn == TASK_FINISHED;
    int64_t started = microseconds_worked();
    task->turn = TASK_FINISHED;
    answer(keeper, task);
    if (is_first_run) {
        end_turn(keeper->desk, task, microseconds_worked() - started);
    }
    if (task->turn == TASK_BACKGROUND) {
        send_to_background(keeper, task);
    } else if (task->turn == TASK_WAIT) {
        uv_mutex_lock(&keeper->desk->mutex);
        STAILQ_INSERT_TAIL(&keeper->desk->parked, task, link);
        uv_mutex_unlock(&keeper->desk->mutex);
    } else {
        finish(keeper, task);
    }
}

// What the slow task has read in this transaction is void too.
static void void_batch(Keeper *keeper, const Error *cause) {
    if (keeper->slow_is_due) {
        keeper->slow_is_due = false;
        finish(keeper, keeper->slow);
    }
    RoomTask *task;
    STAILQ_FOREACH(task, &keeper->news.finished, link) {
        json_decref(task->answer);
        // A resend of what an earlier transaction saved has not failed.
        task->answer = store_find_receipt(keeper->world->store, &task->resend_key);
        task->error = *cause;
    }
}

static void commit_batch(Keeper *keeper, bool has_writes) {
    World *world = keeper->world;
    bool has_moved = world->now.revision != world->committed.revision;
    Error error;
    // What has been read soundly stays true, even if a study's clock cannot be saved after it.
    bool needs_commit = has_writes || !db_ok(world->store->db, &error);
    keeper->is_timing = study_clock_tick(world);
    news_gather(&keeper->news, world);
    if (!saving_commit(keeper->desk, world, has_writes, &error)) {
        news_discard(&keeper->news);
        if (needs_commit) {
            void_batch(keeper, &error);
        }
    } else if (has_moved) {
        keeper->news.snapshot = snapshot_new(world->now.revision, world->now.terrain);
    }
}

static void run_batch(Keeper *keeper, RoomTask *first) {
    Desk *desk = keeper->desk;
    uint64_t deadline = uv_hrtime() + BATCH_NANOSECONDS;
    world_begin(keeper->world);
    for (RoomTask *task = first; task;) {
        run_task(keeper, task);
        task = uv_hrtime() < deadline ? take_another(desk, first) : NULL;
    }
    commit_batch(keeper, first && first->writes);
    if (keeper->slow_is_due) {
        keeper->slow_is_due = false;
        start_background(keeper);
    }
    end_work(desk, WORK_BUSY);
    desk_post(desk, &keeper->news);
}

static bool resume_clock(Keeper *keeper) {
    keeper->is_timing = study_clock_is_running(keeper->world);
    if (!keeper->is_timing) {
        return true;
    }
    world_begin(keeper->world);
    study_clock_resume(keeper->world);
    return world_commit(keeper->world, &keeper->desk->open_failure);
}

static bool announce(Keeper *keeper) {
    World *world = keeper->world;
    world->changes = (Changes){.invites = true,
                               .marks = true,
                               .saved_routes = true,
                               .floors = true,
                               .markers = true,
                               .study = true};
    news_gather(&keeper->news, world);
    if (!db_ok(world->store->db, &keeper->desk->open_failure)) {
        news_discard(&keeper->news);
        return false;
    }
    keeper->desk->store = world->store;
    keeper->news.opened = true;
    keeper->news.snapshot = snapshot_new(world->now.revision, world->now.terrain);
    memcpy(keeper->desk->uid, world->store->header.uid, sizeof keeper->desk->uid);
    journal(LEVEL_INFO, "%s: opened at revision %" PRId64, keeper->desk->name, world->now.revision);
    metrics_add(METRIC_WORLD_OPENINGS, 1);
    metrics_add(METRIC_OPEN_WORLDS, 1);
    desk_post(keeper->desk, &keeper->news);
    return true;
}

static void give_up_opening(const Keeper *keeper) {
    const Desk *desk = keeper->desk;
    if (desk->open_failure.code != ERROR_NOT_FOUND) {
        journal(LEVEL_WARNING, "%s: cannot be opened: %s", desk->name, desk->open_failure.message);
    }
    if (keeper->world) {
        world_abandon(keeper->world);
    }
}

void keeper_run(void *argument) {
    Desk *desk = argument;
    Keeper keeper = {.desk = desk,
                     .world = world_open(desk->path, desk->read_only, &desk->open_failure)};
    news_init(&keeper.news);
    if (keeper.world && resume_clock(&keeper) && announce(&keeper)) {
        for (RoomTask *first; take_first(&keeper, &first);) {
            run_batch(&keeper, first);
        }
        if (desk->last_act) {
            desk->last_act->run(desk->last_act, keeper.world);
        } else if (!desk->read_only) {
            world_prepare_to_close(keeper.world);
        }
        journal(LEVEL_INFO, "%s: closed at revision %" PRId64, desk->name,
                keeper.world->now.revision);
        metrics_add(METRIC_OPEN_WORLDS, -1);
        world_close(keeper.world);
    } else {
        give_up_opening(&keeper);
    }
    keeper.news.closed = true;
    desk_post(desk, &keeper.news);
}
