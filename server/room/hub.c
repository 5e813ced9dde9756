#include "server/room/hub.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/room/open_world.h"

#include <libgen.h>
#include <math.h>
#include <string.h>

enum {
    IDLE_CHECK_MS = 1000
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

static void close_idle_worlds(uv_timer_t *timer) {
    const Hub *hub = timer->data;
    OpenWorld *world;
    LIST_FOREACH(world, &hub->worlds, link) {
        open_world_close_if_idle(world, hub->idle_limit);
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
static bool vacate_path(Hub *hub, const char *path, Vacancy vacancy, Error *farewell);

static void on_closed(void *context) {
    OpenWorld *world = context;
    LIST_REMOVE(world, link);
    Error farewell;
    bool is_retired = false;
    // One of these calls may open the world again, and the next must then wait for it to close.
    for (int i = 0; i < world->vacancy_count; i++) {
        is_retired |= vacate_path(world->hub, world->path, world->vacancies[i], &farewell);
    }
    for (Hold *hold; (hold = holds_take(&world->departed));) {
        hold->ready(hold, is_retired ? &farewell : NULL);
    }
    for (Hold *hold; (hold = holds_take(&world->waiting));) {
        hold_path(world->hub, world->path, hold);
    }
    free(world->vacancies);
    free(world->path);
    free(world);
}

static void hold_path(Hub *hub, const char *path, Hold *hold) {
    if (hub->stopping) {
        hold->ready(hold, &(Error){.code = ERROR_UNAVAILABLE, .message = "the server is stopping"});
        return;
    }
    OpenWorld *world = find_world(hub, path);
    if (!world) {
        world = memory_new(1, sizeof *world);
        *world = (OpenWorld){.hub = hub,
                             .loop = hub->loop,
                             .path = text_format("%s", path),
                             .read_only = hub->read_only,
                             .closed = on_closed};
        LIST_INSERT_HEAD(&hub->worlds, world, link);
        open_world_start(world, hold);
    } else {
        open_world_ask(world, hold);
    }
}

void hub_hold(Hub *hub, const char *name, Hold *hold) {
    char *path = hub_path(hub, name);
    hold_path(hub, path, hold);
    free(path);
}

// Returns whether it has retired the world, here and now.
static bool vacate_path(Hub *hub, const char *path, Vacancy vacancy, Error *farewell) {
    OpenWorld *world = find_world(hub, path);
    if (world) {
        world->vacancies = memory_grow(world->vacancies, world->vacancy_count, sizeof vacancy);
        world->vacancies[world->vacancy_count++] = vacancy;
        open_world_vacate(world, vacancy.is_retirement);
        return false;
    }
    if (vacancy.is_retirement) {
        return vacancy.retire(vacancy.context, farewell);
    }
    vacancy.closed(vacancy.context);
    return false;
}

static void vacate_name(Hub *hub, const char *name, Vacancy vacancy) {
    char *path = hub_path(hub, name);
    vacate_path(hub, path, vacancy, &(Error){0});
    free(path);
}

void hub_vacate(Hub *hub, const char *name, void (*closed)(void *context), void *context) {
    vacate_name(hub, name, (Vacancy){.closed = closed, .context = context});
}

void hub_retire(Hub *hub, const char *name, Retirement *retire, void *context) {
    vacate_name(hub, name, (Vacancy){.is_retirement = true, .retire = retire, .context = context});
}

void hub_stop(Hub *hub) {
    hub->stopping = true;
    if (hub->idle_limit > 0) {
        uv_close((uv_handle_t *)&hub->idle_timer, NULL);
    }
    OpenWorld *world;
    LIST_FOREACH(world, &hub->worlds, link) {
        open_world_vacate(world, false);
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
