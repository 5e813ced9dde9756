#include "server/room/open_world.h"

#include "server/room/peek.h"

#include <unistd.h>

// Long enough for the last tick of a study's clock to have been saved.
enum {
    STUDY_MARGIN_MS = 5000
};

static void enlist(OpenWorld *world, Holds *list, Hold *hold) {
    hold->world = world;
    hold->list = list;
    TAILQ_INSERT_TAIL(list, hold, link);
}

static void delist(Hold *hold) {
    TAILQ_REMOVE(hold->list, hold, link);
    hold->world = NULL;
}

Hold *holds_take(Holds *list) {
    Hold *hold = TAILQ_FIRST(list);
    if (hold) {
        delist(hold);
    }
    return hold;
}

static void grant(OpenWorld *world, Hold *hold) {
    hold->room = world->room;
    hold->evicted = false;
    enlist(world, &world->holding, hold);
}

static bool admit(OpenWorld *world, const Hold *hold, const Invites *invites, Error *refusal) {
    bool is_admitted = !hold->token || invites_honour(invites, hold->token, refusal);
    world->is_wanted |= is_admitted && !hold->is_brief;
    return is_admitted;
}

static void serve(OpenWorld *world, Hold *hold) {
    Error refusal;
    bool is_admitted = admit(world, hold, room_invites(world->room), &refusal);
    if (is_admitted) {
        grant(world, hold);
    }
    hold->ready(hold, is_admitted ? NULL : &refusal);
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

void open_world_close_if_idle(OpenWorld *world, uint64_t milliseconds) {
    uint64_t now = uv_now(world->loop);
    if (is_in_use(world)) {
        world->last_used = now;
    } else if (now - world->last_used >= milliseconds) {
        world->must_close = true;
        close_if_vacant(world);
    }
}

static void on_opened(void *context, const Error *failure) {
    OpenWorld *world = context;
    world->is_open = !failure;
    world->last_used = uv_now(world->loop);
    // After a failure the room closes by itself, and those who come meanwhile try afresh.
    world->must_close |= failure != NULL;
    for (Hold *hold; (failure || !world->must_close) && (hold = holds_take(&world->waiting));) {
        if (failure) {
            hold->ready(hold, failure);
        } else {
            serve(world, hold);
        }
    }
    close_if_unwanted(world);
}

static void open_room(OpenWorld *world) {
    RoomEvents events = {.context = world, .opened = on_opened, .closed = world->closed};
    world->room = room_open(world->loop, world->path, world->read_only, events);
}

static void turn_away_strangers(OpenWorld *world, const Invites *invites) {
    Holds asking = TAILQ_HEAD_INITIALIZER(asking);
    for (Hold *hold; (hold = holds_take(&world->waiting));) {
        enlist(world, &asking, hold);
    }
    // A refusal may lead to another hold's release, so none is in hand across it.
    for (Hold *hold; (hold = holds_take(&asking));) {
        Error refusal;
        if (admit(world, hold, invites, &refusal)) {
            enlist(world, &world->waiting, hold);
        } else {
            hold->ready(hold, &refusal);
        }
    }
}

// If the file cannot be read, opening it will find out why.
static void on_peeked(void *context, const Invites *invites) {
    OpenWorld *world = context;
    if (invites) {
        turn_away_strangers(world, invites);
    }
    if (world->must_close || TAILQ_EMPTY(&world->waiting)) {
        world->closed(world);
    } else {
        open_room(world);
    }
}

void open_world_start(OpenWorld *world, Hold *hold) {
    TAILQ_INIT(&world->waiting);
    TAILQ_INIT(&world->holding);
    TAILQ_INIT(&world->departed);
    if (hold->token && access(world->path, F_OK) == 0) {
        peek_at_invites(world->loop, world->path, on_peeked, world);
    } else {
        open_room(world);
    }
    open_world_ask(world, hold);
}

void open_world_ask(OpenWorld *world, Hold *hold) {
    if (world->is_open && !world->must_close) {
        serve(world, hold);
    } else {
        // It goes on opening even if they give up, to be there when they try again.
        world->is_wanted |= !hold->token && !hold->is_brief;
        enlist(world, &world->waiting, hold);
    }
}

void hub_await_fate(const Hold *evicted, Hold *hold) {
    enlist(evicted->world, &evicted->world->departed, hold);
}

void hub_hold_again(const Hold *held, Hold *hold) {
    grant(held->world, hold);
}

void hub_release(Hold *hold) {
    OpenWorld *world = hold->world;
    if (world) {
        delist(hold);
        hold->room = NULL;
        world->last_used = uv_now(world->loop);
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

void open_world_vacate(OpenWorld *world, bool may_be_retired) {
    world->must_close = true;
    if (world->is_open && !world->is_closing) {
        room_stop(world->room);
    }
    // One holder's leaving may take others with it, so the list is searched afresh each time.
    for (Hold *hold = first_to_evict(world); hold; hold = first_to_evict(world)) {
        hold->evicted = true;
        hold->may_be_retired = may_be_retired;
        hold->evict(hold);
    }
    close_if_vacant(world);
}
