#include "server/room/hub.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <libgen.h>
#include <math.h>
#include <string.h>

enum {
    MAX_NAME_LENGTH = 64,
    IDLE_CHECK_MS = 1000,
    // Long enough for the last tick of a study's clock to have been saved.
    STUDY_MARGIN_MS = 5000,
};

typedef TAILQ_HEAD(, Hold) Holds;

typedef struct {
    void (*closed)(void *context);
    void *context;
} Vacancy;

struct OpenWorld {
    Hub *hub;
    char *path;
    Room *room;
    bool is_open;
    bool is_wanted; // by a hold that is not brief
    bool must_close;
    bool is_closing;
    Holds waiting; // for it to open; or, if it must close, to open again
    Holds holding;
    uint64_t last_used; // on the loop's clock
    Vacancy *vacancies;
    int vacancy_count;
    LIST_ENTRY(OpenWorld) link;
};

struct Hub {
    uv_loop_t *loop;
    char *folder;
    char *only_file;
    bool read_only;
    bool stopping;
    uint64_t idle_limit; // milliseconds; with 0, the timer is not in use
    uv_timer_t idle_timer;
    LIST_HEAD(, OpenWorld) worlds;
};

Hub *hub_for_folder(uv_loop_t *loop, const char *folder) {
    Hub *hub = memory_new(1, sizeof *hub);
    hub->loop = loop;
    hub->folder = text_format("%s", folder);
    return hub;
}

Hub *hub_for_file(uv_loop_t *loop, const char *path, bool read_only) {
    char *copy = text_format("%s", path);
    Hub *hub = hub_for_folder(loop, dirname(copy));
    free(copy);
    hub->only_file = text_format("%s", path);
    hub->read_only = read_only;
    return hub;
}

const char *hub_folder(const Hub *hub) {
    return hub->folder;
}

bool hub_serves_folder(const Hub *hub) {
    return !hub->only_file;
}

bool world_name_is_valid(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
    return length > 0 && length <= MAX_NAME_LENGTH && name[length] == '\0' && name[0] != '.';
}

char *hub_path(const Hub *hub, const char *name) {
    return hub->only_file ? text_format("%s", hub->only_file)
                          : text_format("%s/%s" WORLD_EXTENSION, hub->folder, name);
}

static OpenWorld *find_world(const Hub *hub, const char *path) {
    OpenWorld *world;
    LIST_FOREACH(world, &hub->worlds, link) {
        if (strcmp(world->path, path) == 0) {
            break;
        }
    }
    return world;
}

static void grant(OpenWorld *world, Hold *hold) {
    hold->world = world;
    hold->room = world->room;
    hold->evicted = false;
    TAILQ_INSERT_TAIL(&world->holding, hold, link);
}

// NULL when none is left.
static Hold *next_waiting(OpenWorld *world) {
    Hold *hold = TAILQ_FIRST(&world->waiting);
    if (hold) {
        TAILQ_REMOVE(&world->waiting, hold, link);
        hold->world = NULL;
    }
    return hold;
}

static void close_if_vacant(OpenWorld *world) {
    if (world->must_close && world->is_open && !world->is_closing && TAILQ_EMPTY(&world->holding)) {
        world->is_closing = true;
        room_close(world->room);
    }
}

static void close_if_unwanted(OpenWorld *world) {
    world->must_close |=
        !world->is_wanted && TAILQ_EMPTY(&world->holding) && TAILQ_EMPTY(&world->waiting);
    close_if_vacant(world);
}

// Closing it would stop a participant's clock.
static bool is_in_use(const OpenWorld *world) {
    return !world->is_open || world->must_close || !TAILQ_EMPTY(&world->holding) ||
           room_standing(world->room)->present.deadline + STUDY_MARGIN_MS > log_time();
}

// Whoever asks for one from now on waits for it to close, and opens it again.
static void close_idle_worlds(uv_timer_t *timer) {
    const Hub *hub = timer->data;
    uint64_t now = uv_now(hub->loop);
    OpenWorld *world;
    LIST_FOREACH(world, &hub->worlds, link) {
        if (is_in_use(world)) {
            world->last_used = now;
        } else if (now - world->last_used >= hub->idle_limit) {
            world->must_close = true;
            close_if_vacant(world);
        }
    }
}

void hub_close_when_idle(Hub *hub, double seconds) {
    hub->idle_limit = (uint64_t)ceil(seconds * 1000);
    if (hub->idle_limit > 0) {
        uint64_t period = hub->idle_limit < IDLE_CHECK_MS ? hub->idle_limit : IDLE_CHECK_MS;
        uv_timer_init(hub->loop, &hub->idle_timer);
        hub->idle_timer.data = hub;
        uv_timer_start(&hub->idle_timer, close_idle_worlds, period, period);
    }
}

static void hold_path(Hub *hub, const char *path, Hold *hold);
static void vacate_path(Hub *hub, const char *path, const Error *farewell, Vacancy vacancy);

static void on_opened(void *context, const Error *failure) {
    OpenWorld *world = context;
    world->is_open = !failure;
    world->last_used = uv_now(world->hub->loop);
    // After a failure the room closes by itself, and those who come meanwhile try afresh.
    world->must_close |= failure != NULL;
    for (Hold *hold; (failure || !world->must_close) && (hold = next_waiting(world));) {
        if (!failure) {
            grant(world, hold);
        }
        hold->ready(hold, failure);
    }
    close_if_vacant(world);
}

static void on_closed(void *context) {
    OpenWorld *world = context;
    LIST_REMOVE(world, link);
    // One of these calls may open the world again, and the next must then wait for it to close.
    for (int i = 0; i < world->vacancy_count; i++) {
        vacate_path(world->hub, world->path, NULL, world->vacancies[i]);
    }
    for (Hold *hold = next_waiting(world); hold; hold = next_waiting(world)) {
        hold_path(world->hub, world->path, hold);
    }
    free(world->vacancies);
    free(world->path);
    free(world);
}

static OpenWorld *open_world(Hub *hub, const char *path) {
    OpenWorld *world = memory_new(1, sizeof *world);
    world->hub = hub;
    world->path = text_format("%s", path);
    TAILQ_INIT(&world->waiting);
    TAILQ_INIT(&world->holding);
    LIST_INSERT_HEAD(&hub->worlds, world, link);
    RoomEvents events = {.context = world, .opened = on_opened, .closed = on_closed};
    world->room = room_open(hub->loop, path, hub->read_only, events);
    return world;
}

static void hold_path(Hub *hub, const char *path, Hold *hold) {
    if (hub->stopping) {
        hold->ready(hold, &(Error){.code = ERROR_UNAVAILABLE, .message = "the server is stopping"});
        return;
    }
    OpenWorld *world = find_world(hub, path);
    if (!world) {
        world = open_world(hub, path);
    }
    world->is_wanted |= !hold->is_brief;
    if (world->is_open && !world->must_close) {
        grant(world, hold);
        hold->ready(hold, NULL);
    } else {
        hold->world = world;
        TAILQ_INSERT_TAIL(&world->waiting, hold, link);
    }
}

void hub_hold(Hub *hub, const char *name, Hold *hold) {
    char *path = hub_path(hub, name);
    hold_path(hub, path, hold);
    free(path);
}

void hub_hold_again(const Hold *held, Hold *hold) {
    grant(held->world, hold);
}

void hub_release(Hold *hold) {
    OpenWorld *world = hold->world;
    if (world) {
        TAILQ_REMOVE(hold->room ? &world->holding : &world->waiting, hold, link);
        hold->world = NULL;
        hold->room = NULL;
        world->last_used = uv_now(world->hub->loop);
        close_if_unwanted(world);
    }
}

static Hold *first_to_evict(const OpenWorld *world) {
    Hold *hold;
    TAILQ_FOREACH(hold, &world->holding, link) {
        if (hold->evict && !hold->evicted) {
            break;
        }
    }
    return hold;
}

static void vacate(OpenWorld *world, const Error *farewell) {
    world->must_close = true;
    if (world->is_open && !world->is_closing) {
        room_stop(world->room);
    }
    // One holder's leaving may take others with it, so the list is searched afresh each time.
    for (Hold *hold = first_to_evict(world); hold; hold = first_to_evict(world)) {
        hold->evicted = true;
        hold->farewell = farewell;
        hold->evict(hold);
    }
    close_if_vacant(world);
}

static void vacate_path(Hub *hub, const char *path, const Error *farewell, Vacancy vacancy) {
    OpenWorld *world = find_world(hub, path);
    if (!world) {
        vacancy.closed(vacancy.context);
        return;
    }
    world->vacancies = memory_grow(world->vacancies, world->vacancy_count, sizeof vacancy);
    world->vacancies[world->vacancy_count++] = vacancy;
    vacate(world, farewell);
}

void hub_vacate(Hub *hub, const char *name, const Error *farewell, void (*closed)(void *context),
                void *context) {
    char *path = hub_path(hub, name);
    vacate_path(hub, path, farewell, (Vacancy){.closed = closed, .context = context});
    free(path);
}

void hub_stop(Hub *hub) {
    hub->stopping = true;
    if (hub->idle_limit > 0) {
        uv_close((uv_handle_t *)&hub->idle_timer, NULL);
    }
    OpenWorld *world;
    LIST_FOREACH(world, &hub->worlds, link) {
        vacate(world, NULL);
    }
}

bool hub_is_empty(const Hub *hub) {
    return LIST_EMPTY(&hub->worlds);
}

void hub_free(Hub *hub) {
    free(hub->folder);
    free(hub->only_file);
    free(hub);
}
