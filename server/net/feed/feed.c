#include "server/net/feed/feed.h"

#include "common/base/memory.h"
#include "server/net/feed/bulletin.h"
#include "server/net/feed/refiller.h"
#include "server/net/feed/route_board.h"

enum {
    TICK_MS = 34, // rounded up, so that there are never more than 30 a second
    COLOUR_COUNT = 10,
    // Of whole tiles in one tick, shared among those who are owed any. A crowd that joins at once
    // thus neither holds up the loop nor fills the memory.
    WHOLE_BYTES_PER_TICK = 16 << 20,
};

struct Feed {
    Hold hold;
    uv_timer_t timer;
    TileSlots slots;
    Viewers viewers;
    Bulletin bulletin;
    RouteBoard *routes;
    Refiller refiller;
    Snapshot *shown; // what held tiles are as of

    Tick *tick; // while one is being encoded
    uv_work_t encoding;
    Mailing mailing;
    uv_idle_t sending; // while the mailing has any left
    LIST_ENTRY(Feed) link;
};

// What the frames of one tick have in common.
typedef struct {
    FrameHeader headers[2]; // these two by `complete`
    Parcel *heads[2];
    size_t whole_bytes; // for each viewer
    Bundle sections;    // only space to work in
} Round;

// Some may have subscribed since the tick was planned, to tiles that it has encoded for others.
static int count_owed(const Feed *feed) {
    int count = 0;
    const Viewer *viewer;
    TAILQ_FOREACH(viewer, &feed->viewers, link) {
        count += viewer->subscription.owed_count > 0 && !socket_is_behind(viewer->socket);
    }
    return count;
}

static Round round_make(const Feed *feed) {
    const Snapshot *snapshot = feed->tick->after;
    Round round = {.whole_bytes = WHOLE_BYTES_PER_TICK / int_max(count_owed(feed), 1)};
    for (int complete = 0; complete < COUNT_OF(round.heads); complete++) {
        round.headers[complete] = (FrameHeader){.complete = complete,
                                                .revision = snapshot->revision,
                                                .hash = terrain_hash(snapshot->terrain)};
        Buffer head = {0};
        frame_write_header(buffer_reserve(&head, FRAME_HEADER_SIZE), round.headers[complete]);
        head.size = FRAME_HEADER_SIZE;
        round.heads[complete] = parcel_of(&head);
    }
    return round;
}

static void round_free(Round *round) {
    for (int i = 0; i < COUNT_OF(round->heads); i++) {
        parcel_release(&round->heads[i]);
    }
    bundle_free(&round->sections);
}

static void serve_viewer(Feed *feed, Viewer *viewer, Round *round) {
    if (socket_is_behind(viewer->socket)) {
        socket_close_if_greedy(viewer->socket);
        subscription_skip(&viewer->subscription, feed->tick);
        bulletin_skip(&feed->bulletin, viewer);
        return;
    }
    Bundle *sections = &round->sections;
    bundle_clear(sections);
    bulletin_serve(&feed->bulletin, viewer, sections);
    route_board_serve(feed->routes, viewer, sections);
    subscription_serve(&viewer->subscription, feed->tick, round->whole_bytes, sections);

    bool complete = viewer->subscription.owed_count == 0;
    FrameHeader header = round->headers[complete];
    if (sections->count > 0 || header.revision != viewer->told.revision ||
        complete != viewer->told.complete) {
        socket_send_binary(viewer->socket, round->heads[complete], sections, &feed->mailing);
        viewer->told = header;
    }
}

// Between batches the loop reads, so that an edit need not wait until a whole crowd has been
// served.
static void send_batch(uv_idle_t *sending) {
    Feed *feed = sending->data;
    if (mailing_send_some(&feed->mailing)) {
        uv_idle_start(sending, send_batch);
    } else {
        uv_idle_stop(sending);
    }
}

static void deliver(Feed *feed) {
    Tick *tick = feed->tick;
    bulletin_compose(&feed->bulletin, tick->before != tick->after ? tick->after : NULL);
    Round round = round_make(feed);
    for (Viewer *viewer = TAILQ_FIRST(&feed->viewers), *next; viewer; viewer = next) {
        next = TAILQ_NEXT(viewer, link);
        if (tick->error.code != ERROR_NONE) {
            viewer->on_failure(viewer, &tick->error);
        } else if (viewer->may_stay(viewer)) {
            serve_viewer(feed, viewer, &round);
        }
    }
    snapshot_release(feed->shown);
    feed->shown = snapshot_retain(tick->after);
    tick_free(tick);
    feed->tick = NULL;
    round_free(&round);
    send_batch(&feed->sending);
}

static void encode(uv_work_t *encoding) {
    Feed *feed = encoding->data;
    tick_encode(feed->tick);
}

static void on_encoded(uv_work_t *encoding, int status) {
    (void)status;
    deliver(encoding->data);
}

static void plan(Feed *feed) {
    Bitset wholes = bitset_make(tick_slot_limit(&feed->slots));

    Viewer *viewer;
    TAILQ_FOREACH(viewer, &feed->viewers, link) {
        if (!socket_is_behind(viewer->socket)) {
            subscription_ask(&viewer->subscription, feed->tick, &wholes);
        }
    }
    tick_plan(feed->tick, &wholes);
    bitset_free(&wholes);
}

static void free_feed(uv_handle_t *timer) {
    Feed *feed = timer->data;
    snapshot_release(feed->shown);
    hub_release(&feed->hold);
    route_board_free(feed->routes);
    refiller_free(&feed->refiller);
    bulletin_free(&feed->bulletin);
    free(feed);
}

static void close_timer(uv_handle_t *sending) {
    Feed *feed = sending->data;
    uv_close((uv_handle_t *)&feed->timer, free_feed);
}

static bool is_finished(const Feed *feed) {
    return TAILQ_EMPTY(&feed->viewers) && TAILQ_EMPTY(&feed->mailing) &&
           !route_board_is_planning(feed->routes) && !feed->refiller.is_waiting;
}

static void on_timer(uv_timer_t *timer) {
    Feed *feed = timer->data;
    route_board_tend(feed->routes);
    if (feed->tick) {
        return;
    }
    if (is_finished(feed)) {
        LIST_REMOVE(feed, link);
        uv_timer_stop(timer);
        uv_close((uv_handle_t *)&feed->sending, close_timer);
        return;
    }
    refiller_tend(&feed->refiller, feed->hold.room, uv_now(timer->loop));
    feed->tick = tick_new(&feed->slots, feed->shown, room_snapshot(feed->hold.room));
    bulletin_take_history(&feed->bulletin);
    plan(feed);
    if (feed->tick->wanted_count > 0) {
        uv_queue_work(timer->loop, &feed->encoding, encode, on_encoded);
    } else {
        deliver(feed);
    }
}

static Feed *feed_for(Feeds *feeds, const Hold *held) {
    Feed *feed;
    LIST_FOREACH(feed, &feeds->open, link) {
        if (feed->hold.room == held->room) {
            return feed;
        }
    }
    feed = memory_new(1, sizeof *feed);
    hub_hold_again(held, &feed->hold);
    feed->shown = snapshot_retain(room_snapshot(held->room));
    feed->bulletin = bulletin_make(held->room, &feed->viewers);
    feed->routes = route_board_new(held->room, &feed->viewers, feeds->planning);
    tile_slots_init(&feed->slots, terrain_grid(feed->shown->terrain));
    TAILQ_INIT(&feed->viewers);
    LIST_INSERT_HEAD(&feeds->open, feed, link);
    feed->encoding.data = feed;
    TAILQ_INIT(&feed->mailing);
    uv_idle_init(feeds->loop, &feed->sending);
    feed->sending.data = feed;
    uv_timer_init(feeds->loop, &feed->timer);
    feed->timer.data = feed;
    uv_timer_start(&feed->timer, on_timer, 0, TICK_MS);
    return feed;
}

// A person has the same one on every visit, unless someone else is here with it.
static int choose_colour(const Viewers *viewers, const Digest *identity) {
    int wearers[COLOUR_COUNT] = {0};
    const Viewer *other;
    TAILQ_FOREACH(other, viewers, link) {
        int colour = (int)json_integer_at(other->presence, "colour");
        if (digest_equal(&other->identity, identity)) {
            return colour;
        }
        wearers[colour]++;
    }
    int rarest = identity->bytes[0] % COLOUR_COUNT;
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        rarest = wearers[colour] < wearers[rarest] ? colour : rarest;
    }
    return rarest;
}

void feed_join(Feeds *feeds, const Hold *held, Viewer *viewer) {
    Feed *feed = feed_for(feeds, held);
    json_object_set_new(viewer->presence, "colour",
                        json_integer(choose_colour(&feed->viewers, &viewer->identity)));
    viewer->feed = feed;
    viewer->subscription = subscription_make(&feed->slots);
    viewer->needs_refresh = true;
    viewer->presence_changed = true;
    TAILQ_INSERT_TAIL(&feed->viewers, viewer, link);
}

void feed_leave(Viewer *viewer) {
    Feed *feed = viewer->feed;
    if (feed) {
        TAILQ_REMOVE(&feed->viewers, viewer, link);
        json_array_append(feed->bulletin.left, json_object_get(viewer->presence, "session"));
        subscription_free(&viewer->subscription);
        viewer->feed = NULL;
    }
}

const TileSlots *feed_slots(const Feed *feed) {
    return &feed->slots;
}
