#include "server/room/room.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/room/desk.h"
#include "server/room/resends.h"

#include <math.h>
#include <string.h>

// Work that ends sooner than this is neither shown nor has others refused: they wait for it.
#define BUSY_AFTER_NANOSECONDS (100 * UINT64_C(1000000))

const char *const work_kind_names[] = {[WORK_BUSY] = "busy", [WORK_REPLAYING] = "replaying", NULL};

struct Room {
    Desk desk;
    RoomEvents events;
    uv_thread_t thread;
    bool has_thread;
    News known; // all the news so far, but its tasks
};

bool room_refuse_as_closing(Error *error) {
    return fail(error, ERROR_UNAVAILABLE, "the world is being closed; try again");
}

void desk_post(Desk *desk, News *news) {
    uv_mutex_lock(&desk->mutex);
    news_merge(&desk->news, news);
    uv_mutex_unlock(&desk->mutex);
    uv_async_send(&desk->bell);
}

static void trim_heap(uv_work_t *work) {
    (void)work;
    memory_give_back();
}

static void on_trimmed(uv_work_t *work, int status) {
    (void)status;
    free(work);
}

// Tiles are small, so free() alone leaves their memory with the process.
static void give_memory_back(uv_loop_t *loop) {
    uv_queue_work(loop, memory_new(1, sizeof(uv_work_t)), trim_heap, on_trimmed);
}

static void free_room(uv_handle_t *bell) {
    Room *room = bell->data;
    RoomEvents events = room->events;
    news_discard(&room->known);
    if (room->known.opened) {
        give_memory_back(bell->loop);
    }
    uv_cond_destroy(&room->desk.has_tasks);
    uv_mutex_destroy(&room->desk.mutex);
    free(room->desk.path);
    free(room);
    events.closed(events.context);
}

static void hand_back_tasks(Room *room) {
    RoomTask *task = STAILQ_FIRST(&room->known.finished);
    STAILQ_INIT(&room->known.finished);
    for (RoomTask *next; task; task = next) {
        next = STAILQ_NEXT(task, link);
        // Only this thread writes `stopping`.
        if (!task->answer && task->error.code == ERROR_CANCELLED && room->desk.stopping) {
            room_refuse_as_closing(&task->error);
        }
        task->done(task);
    }
}

static void read_news(uv_async_t *bell) {
    Room *room = bell->data;
    bool was_open = room->known.opened;
    uv_mutex_lock(&room->desk.mutex);
    news_merge(&room->known, &room->desk.news);
    uv_mutex_unlock(&room->desk.mutex);
    if (room->known.opened && !was_open) {
        room->events.opened(room->events.context, NULL);
    }
    hand_back_tasks(room);
    if (room->known.closed) {
        if (room->has_thread) {
            uv_thread_join(&room->thread);
        }
        if (!room->known.opened) {
            room->events.opened(room->events.context, &room->desk.open_failure);
        }
        uv_close((uv_handle_t *)bell, free_room);
    }
}

static void name_world(char name[NAME_SIZE], const char *path) {
    const char *file = basename(path);
    const char *extension = strrchr(file, '.');
    text_copy(name, extension ? int_min((int)(extension - file) + 1, NAME_SIZE) : NAME_SIZE, file);
}

Room *room_open(uv_loop_t *loop, const char *path, bool read_only, RoomEvents events) {
    Room *room = memory_new(1, sizeof *room);
    Desk *desk = &room->desk;
    room->events = events;
    news_init(&room->known);
    desk->path = text_format("%s", path);
    name_world(desk->name, path);
    desk->read_only = read_only;
    STAILQ_INIT(&desk->waiting);
    STAILQ_INIT(&desk->parked);
    news_init(&desk->news);
    uv_mutex_init(&desk->mutex);
    uv_cond_init(&desk->has_tasks);
    uv_async_init(loop, &desk->bell, read_news);
    desk->bell.data = room;
    room->has_thread = uv_thread_create(&room->thread, keeper_run, desk) == 0;
    if (!room->has_thread) {
        error_set(&desk->open_failure, ERROR_UNAVAILABLE, "no thread can be started for the world");
        desk->news.closed = true;
        uv_async_send(&desk->bell);
    }
    return room;
}

// With the mutex held. NULL if there is none, or it has only just begun.
static const RoomTask *lasting_task(const Desk *desk, WorkKind kind) {
    const Work *work = &desk->work[kind];
    return work->task && uv_hrtime() - work->started > BUSY_AFTER_NANOSECONDS ? work->task : NULL;
}

// With the mutex held.
static bool admit(const Desk *desk, RoomTask *task) {
    if (desk->stopping) {
        return room_refuse_as_closing(&task->error);
    }
    if (task->writes && desk->read_only) {
        return fail(&task->error, ERROR_FORBIDDEN, "the world is open for reading only");
    }
    const RoomTask *holder = lasting_task(desk, WORK_BUSY);
    if (holder && (task->writes || task->holds_world) && !task->always_waits &&
        !resends_is_under_way(desk, &task->resend_key)) {
        return fail(&task->error, ERROR_BUSY, "the world is busy with '%s'; try again after that",
                    holder->name);
    }
    return true;
}

void room_submit(Room *room, RoomTask *task) {
    Desk *desk = &room->desk;
    uv_mutex_lock(&desk->mutex);
    bool is_admitted = admit(desk, task);
    if (is_admitted) {
        task->desk = desk;
        turns_add(&desk->turns, &task->author, task);
        uv_cond_signal(&desk->has_tasks);
    }
    uv_mutex_unlock(&desk->mutex);
    if (!is_admitted) {
        resends_hand_back(desk, task);
    }
}

static bool is_by_another(void *task, const void *identity) {
    return !digest_equal(&((RoomTask *)task)->author.identity, identity);
}

bool room_has_others_waiting(const RoomTask *running) {
    Desk *desk = running->desk;
    uv_mutex_lock(&desk->mutex);
    bool has_others = turns_any(&desk->turns, is_by_another, &running->author.identity);
    uv_mutex_unlock(&desk->mutex);
    return has_others;
}

Snapshot *room_snapshot(const Room *room) {
    return room->known.snapshot;
}

const Invites *room_invites(const Room *room) {
    return room->known.invites;
}

json_t *room_marks(const Room *room) {
    return room->known.marks;
}

json_t *room_saved_routes(const Room *room) {
    return room->known.saved_routes;
}

json_t *room_floors(const Room *room) {
    return room->known.floors;
}

json_t *room_markers(const Room *room) {
    return room->known.markers;
}

const Standing *room_standing(const Room *room) {
    return room->known.standing;
}

HistoryNews room_take_history(Room *room) {
    HistoryNews news = {0};
    history_news_merge(&news, &room->known.history);
    return news;
}

const char *room_uid(const Room *room) {
    return room->desk.uid;
}

json_t *room_describe_work(Room *room, WorkKind kind) {
    Desk *desk = &room->desk;
    uv_mutex_lock(&desk->mutex);
    const RoomTask *task = lasting_task(desk, kind);
    // In coarse steps, each of which is a message to everyone.
    double fraction = floor(progress_fraction(&desk->work[kind].progress) * 64) / 64;
    json_t *work = task ? json_pack("{s:s, s:o, s:s}", "op", task->name, "progress",
                                    json_from_double(fraction), "author", task->author.name)
                        : json_null();
    uv_mutex_unlock(&desk->mutex);
    return work;
}

json_t *room_describe_trouble(Room *room) {
    Desk *desk = &room->desk;
    uv_mutex_lock(&desk->mutex);
    json_t *trouble = desk->trouble.code == ERROR_NONE ? NULL : json_from_error(&desk->trouble);
    uv_mutex_unlock(&desk->mutex);
    return trouble;
}

bool room_cancel_work(Room *room, WorkKind kind, const Author *asker, bool *was_running,
                      Error *error) {
    Desk *desk = &room->desk;
    uv_mutex_lock(&desk->mutex);
    const RoomTask *task = desk->work[kind].task;
    bool may = !task || !asker || digest_equal(&asker->identity, &task->author.identity);
    *was_running = task != NULL;
    if (task && may) {
        progress_cancel(&desk->work[kind].progress);
    }
    uv_mutex_unlock(&desk->mutex);
    return may || fail(error, ERROR_FORBIDDEN, "only an owner can cancel someone else's work");
}

void room_stop(Room *room) {
    Desk *desk = &room->desk;
    uv_mutex_lock(&desk->mutex);
    desk->stopping = true;
    for (WorkKind kind = 0; kind < WORK_KIND_COUNT; kind++) {
        progress_cancel(&desk->work[kind].progress);
    }
    uv_mutex_unlock(&desk->mutex);
}

void room_set_last_act(Room *room, LastAct *act) {
    uv_mutex_lock(&room->desk.mutex);
    room->desk.last_act = act;
    uv_mutex_unlock(&room->desk.mutex);
}

void room_close(Room *room) {
    uv_mutex_lock(&room->desk.mutex);
    room->desk.closing = true;
    uv_cond_signal(&room->desk.has_tasks);
    uv_mutex_unlock(&room->desk.mutex);
}
