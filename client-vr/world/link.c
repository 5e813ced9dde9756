#include "client-vr/world/link.h"

#include "client-vr/world/program.h"
#include "client-vr/world/subscriptions.h"
#include "client-vr/world/vigil.h"
#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/scenery/shelf.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    CLOSING_SECONDS = 2,
    NAME_SIZE = 65,
};

struct Link {
    pthread_t thread;
    LiveClient *client;
    char name[NAME_SIZE];
    int64_t last_seq;

    // Guards the rest. It is never held while bytes are awaited or decoded.
    pthread_mutex_t lock;
    bool is_closing;
    Error failure;
    News news; // with no mirror; its objects are replaced, never changed
    Grid grid;
    Subscriptions subscriptions;
    Shelves shelves;
    Bitset wanted;
    bool wants_anew;
    json_t *standing, *unsent; // by type
    json_t *requests;          // not yet passed on
    json_t *outgoing;          // likewise, and for this connection only
};

// Makes the object safe to change while another thread reads it as it was.
static json_t *make_own(json_t **object) {
    json_t *own = *object ? json_copy(*object) : json_object();
    json_decref(*object);
    return *object = own;
}

typedef struct {
    char text[24];
} IdKey;

static IdKey key_of(const json_t *id) {
    IdKey key;
    snprintf(key.text, sizeof key.text, "%" PRId64, (int64_t)json_integer_value(id));
    return key;
}

static void merge_people(News *news, const json_t *message) {
    json_t *people = make_own(&news->people);
    if (json_is_true(json_object_get(message, "reset"))) {
        json_object_clear(people);
    }
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(message, "left"), i, item) {
        json_object_del(people, key_of(item).text);
    }
    json_array_foreach(json_object_get(message, "changed"), i, item) {
        json_object_set(people, key_of(json_object_get(item, "session")).text, item);
    }
}

static void keep_routes(News *news, const json_t *ids) {
    json_t *kept = json_object();
    size_t i;
    json_t *id;
    json_array_foreach(ids, i, id) {
        json_t *route = json_object_get(news->routes, key_of(id).text);
        if (route) {
            json_object_set(kept, key_of(id).text, route);
        }
    }
    json_decref(news->routes);
    news->routes = kept;
}

static const json_t *uid_of(const json_t *welcome) {
    return json_object_get(json_object_get(welcome, "world"), "uid");
}

static void start_afresh(Link *link) {
    subscriptions_free(&link->subscriptions);
    link->subscriptions = subscriptions_new(&link->grid);
    bitset_free(&link->wanted);
    link->wanted = bitset_make(link->subscriptions.arrived->slots.slot_count);
    link->news.generation++;
    link->news.frame = (FrameHeader){0};
    json_object_clear(make_own(&link->news.newest));
    json_object_clear(make_own(&link->news.routes));
}

static void take_welcome(Link *link, const json_t *welcome) {
    if (!json_equal(uid_of(welcome), uid_of(json_object_get(link->news.newest, "welcome")))) {
        start_afresh(link);
    }
    link->news.online = true;
    link->news.connection++;
    json_array_clear(link->outgoing);
    // So that nobody takes the last connection's word on wipes for this one's.
    json_object_del(make_own(&link->news.newest), "floors");
    subscriptions_renew(&link->subscriptions, link->client);
    json_object_update(link->unsent, link->standing);
}

static void on_heard(void *context, const json_t *heard) {
    Link *link = context;
    News *news = &link->news;
    json_t *message = (json_t *)heard; // only to count references to it
    const char *type = json_text_at(message, "type");
    pthread_mutex_lock(&link->lock);
    if (strcmp(type, "welcome") == 0) {
        take_welcome(link, message);
    }
    if (json_object_get(message, "seq")) {
        json_array_append(news->answers, message);
    } else if (strcmp(type, "people") == 0) {
        merge_people(news, message);
    } else if (strcmp(type, "routes") == 0) {
        keep_routes(news, json_object_get(message, "ids"));
    } else if (strcmp(type, "route") == 0) {
        json_object_set(make_own(&news->routes), key_of(json_object_get(message, "id")).text,
                        message);
    } else {
        json_object_set(make_own(&news->newest), type, message);
    }
    pthread_mutex_unlock(&link->lock);
}

static void on_welcomed(void *context, LiveClient *client, const Grid *grid) {
    (void)client;
    Link *link = context;
    pthread_mutex_lock(&link->lock);
    link->grid = *grid;
    pthread_mutex_unlock(&link->lock);
}

static void collect_shelves(Link *link, const Terrain *terrain) {
    Shelves *shelves = &link->shelves;
    bool is_changed = shelves->generation != link->news.generation;
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        Tile *tile = terrain_get(terrain, shelf_key(shelf));
        if (!shelves->tiles[shelf] || !tile_equal(tile, shelves->tiles[shelf])) {
            tile_release(shelves->tiles[shelf]);
            shelves->tiles[shelf] = tile_retain(tile);
            is_changed = true;
        }
    }
    shelves->version += is_changed;
    shelves->generation = link->news.generation;
    shelves->grid = link->grid;
}

static void on_updated(void *context, const Replica *replica) {
    Link *link = context;
    pthread_mutex_lock(&link->lock);
    link->news.frame = replica_header(replica);
    // The server also calls a frame complete that it sent before it heard what is wanted.
    link->news.frame.complete &= subscriptions_collect(&link->subscriptions, replica);
    if (replica_has_all_shelves(replica)) {
        collect_shelves(link, replica_terrain(replica, 0));
    }
    pthread_mutex_unlock(&link->lock);
}

static void on_lost(void *context, const Error *cause) {
    Link *link = context;
    pthread_mutex_lock(&link->lock);
    link->news.online = false;
    link->news.loss = *cause;
    json_object_clear(make_own(&link->news.people));
    pthread_mutex_unlock(&link->lock);
}

// Passes on what the other thread has left, and returns whether that is closing the link.
static bool send_what_is_due(Link *link) {
    pthread_mutex_lock(&link->lock);
    if (link->wants_anew) {
        subscriptions_want(&link->subscriptions, link->client, &link->wanted);
        link->wants_anew = false;
    }
    const char *type;
    json_t *message;
    json_object_foreach(link->unsent, type, message) {
        live_client_send(link->client, message);
    }
    json_object_clear(link->unsent);
    size_t i;
    json_array_foreach(link->requests, i, message) {
        live_client_request(link->client, message);
    }
    json_array_clear(link->requests);
    json_array_foreach(link->outgoing, i, message) {
        live_client_send(link->client, message);
    }
    json_array_clear(link->outgoing);
    bool is_closing = link->is_closing;
    pthread_mutex_unlock(&link->lock);
    return is_closing;
}

static void *run(void *context) {
    Link *link = context;
    Error error = {0};
    while (!send_what_is_due(link) && live_client_service(link->client, 1, &error)) {
    }
    Vigil closing = {.last = steady_seconds()};
    while (live_client_unanswered(link->client) > 0 &&
           vigil_keep(&closing, steady_seconds()) < CLOSING_SECONDS &&
           live_client_service(link->client, 0.1, &error)) {
    }
    pthread_mutex_lock(&link->lock);
    link->failure = error;
    pthread_mutex_unlock(&link->lock);
    return NULL;
}

static void link_free(Link *link) {
    if (link->client) {
        live_client_close(link->client);
    }
    news_free(&link->news);
    shelves_free(&link->shelves);
    subscriptions_free(&link->subscriptions);
    bitset_free(&link->wanted);
    json_decref(link->standing);
    json_decref(link->unsent);
    json_decref(link->requests);
    json_decref(link->outgoing);
    pthread_mutex_destroy(&link->lock);
    free(link);
}

static Link *start(const Address *address, const char *name, bool is_patient, Error *error) {
    Link *link = memory_new(1, sizeof *link);
    *link = (Link){.lock = PTHREAD_MUTEX_INITIALIZER,
                   .news.answers = json_array(),
                   .standing = json_object(),
                   .unsent = json_object(),
                   .requests = json_array(),
                   .outgoing = json_array()};
    text_copy(link->name, sizeof link->name, name ? name : "");
    LiveOptions options = {.name = *link->name ? link->name : NULL,
                           .is_patient = is_patient,
                           .context = link,
                           .welcomed = on_welcomed,
                           .heard = on_heard,
                           .updated = on_updated,
                           .lost = on_lost};
    link->client = live_client_open(address, &options, error);
    if (link->client && pthread_create(&link->thread, NULL, run, link) == 0) {
        return link;
    }
    if (link->client) {
        error_set(error, ERROR_INTERNAL, "cannot start a thread for the connection");
    }
    link_free(link);
    return NULL;
}

Link *link_open(const Address *address, const char *name, Error *error) {
    return start(address, name, false, error);
}

Link *link_open_patiently(const Address *address, const char *name, Error *error) {
    return start(address, name, true, error);
}

static void unlock_and_wake(Link *link) {
    pthread_mutex_unlock(&link->lock);
    live_client_wake(link->client);
}

void link_close(Link *link) {
    pthread_mutex_lock(&link->lock);
    link->is_closing = true;
    unlock_and_wake(link);
    pthread_join(link->thread, NULL);
    if (live_client_unanswered(link->client) > 0) {
        say("the server has not confirmed the last edits, so they may be lost");
    }
    link_free(link);
}

static void share(json_t **ours, json_t *theirs) {
    json_incref(theirs);
    json_decref(*ours);
    *ours = theirs;
}

bool link_take(Link *link, News *news, Error *error) {
    pthread_mutex_lock(&link->lock);
    if (news->generation != link->news.generation) {
        mirror_free(news->mirror);
        news->mirror = mirror_new(&link->subscriptions.arrived->slots.grid);
        news->generation = link->news.generation;
    }
    if (news->mirror) {
        subscriptions_hand_over(&link->subscriptions, news->mirror);
    }
    news->online = link->news.online;
    news->connection = link->news.connection;
    news->loss = link->news.loss;
    news->frame = link->news.frame;
    share(&news->newest, link->news.newest);
    share(&news->people, link->news.people);
    share(&news->routes, link->news.routes);
    json_decref(news->answers);
    news->answers = link->news.answers;
    link->news.answers = json_array();
    bool is_alive = !link->failure.code;
    if (!is_alive) {
        *error = link->failure;
    }
    pthread_mutex_unlock(&link->lock);
    return is_alive;
}

void news_free(News *news) {
    mirror_free(news->mirror);
    json_decref(news->newest);
    json_decref(news->people);
    json_decref(news->routes);
    json_decref(news->answers);
}

void link_follow_scenery(Link *link) {
    link_stand(link, json_pack("{s:s}", "type", "follow_scenery"));
}

bool link_take_shelves(Link *link, Shelves *shelves) {
    pthread_mutex_lock(&link->lock);
    bool is_changed = shelves->version != link->shelves.version;
    if (is_changed) {
        shelves_free(shelves);
        *shelves = link->shelves;
        for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
            tile_retain(shelves->tiles[shelf]);
        }
    }
    pthread_mutex_unlock(&link->lock);
    return is_changed;
}

void shelves_free(Shelves *shelves) {
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        tile_release(shelves->tiles[shelf]);
    }
}

void link_want(Link *link, int generation, const Bitset *slots) {
    pthread_mutex_lock(&link->lock);
    if (generation == link->news.generation) {
        bitset_clear(&link->wanted);
        bitset_add_all(&link->wanted, slots);
        link->wants_anew = true;
    }
    unlock_and_wake(link);
}

void link_stand(Link *link, json_t *message) {
    pthread_mutex_lock(&link->lock);
    json_object_set(link->unsent, json_text_at(message, "type"), message);
    json_object_set_new(link->standing, json_text_at(message, "type"), message);
    unlock_and_wake(link);
}

int64_t link_request(Link *link, json_t *request) {
    json_object_set_new(request, "seq", json_integer(++link->last_seq));
    pthread_mutex_lock(&link->lock);
    json_array_append_new(link->requests, request);
    unlock_and_wake(link);
    return link->last_seq;
}

void link_send_on(Link *link, int connection, json_t *message) {
    pthread_mutex_lock(&link->lock);
    if (connection == link->news.connection) {
        json_array_append(link->outgoing, message);
    }
    json_decref(message);
    unlock_and_wake(link);
}
