// One of a hub's worlds, from when it is asked for until it has closed, and those who hold it.
#pragma once

#include "server/room/hub.h"

typedef TAILQ_HEAD(Holds, Hold) Holds;

typedef struct {
    bool is_retirement; // which of these two to call
    void (*closed)(void *context);
    Retirement *retire;
    void *context;
} Vacancy;

struct OpenWorld {
    // The hub sets these.
    Hub *hub;
    uv_loop_t *loop;
    char *path;
    bool read_only;
    void (*closed)(void *world); // the hub then serves its lists, and frees it

    Room *room; // NULL while its invites are being looked at
    bool is_open;
    bool is_wanted; // by a hold that is not brief
    bool must_close;
    bool is_closing;
    Holds waiting; // for it to open; or, if it must close, to open again
    Holds holding;
    Holds departed;     // and waiting to hear its fate
    uint64_t last_used; // on the loop's clock
    Vacancy *vacancies;
    int vacancy_count;
    LIST_ENTRY(OpenWorld) link;
};

// NULL when none is left.
Hold *holds_take(Holds *list);

// For its first hold, and for each later one.
void open_world_start(OpenWorld *world, Hold *hold);
void open_world_ask(OpenWorld *world, Hold *hold);

// Evicts its holders, and closes it when they have gone. Whoever asks from now on waits for that.
void open_world_vacate(OpenWorld *world, bool may_be_retired);

// Call it regularly.
void open_world_close_if_idle(OpenWorld *world, uint64_t milliseconds);
