// A connection to a served world, on a thread of its own, so that no call here waits on the
// network. What it hears is merged and not queued: it does not grow while nobody takes it.
#pragma once

#include "client-vr/world/mirror.h"
#include "proto/client/address.h"

typedef struct Link Link;

// What is known of the world. Do not change its JSON, which the link's thread shares.
typedef struct {
    Mirror *mirror; // NULL until the first welcome
    int generation; // rises whenever the mirror is a new one, of another world
    bool online;
    int connection;    // rises with each welcome
    Error loss;        // why it last went, or has yet to come, online
    FrameHeader frame; // the last
    json_t *newest;    // by type, the last message of each type but those below
    json_t *people;    // by session, as in `people`
    json_t *routes;    // by id, each `route`
    json_t *answers;   // each `ack` and `error` since the news was last taken
} News;

// A world's scenery, packed. It starts zeroed.
typedef struct {
    int64_t version;
    int generation; // as in the news
    Grid grid;
    Tile *tiles[SHELF_COUNT]; // NULL until they have come
} Shelves;

// `name` may be NULL.
Link *link_open(const Address *address, const char *name, Error *error);

// The same, but it keeps trying if there is no server yet.
Link *link_open_patiently(const Address *address, const char *name, Error *error);

// Waits up to two seconds for the answers to requests, and says so if some do not come.
void link_close(Link *link);

// Brings `news`, which starts zeroed, up to date. It fails as live_client_service() does.
bool link_take(Link *link, News *news, Error *error);

// Takes zeroed news too.
void news_free(News *news);

// Without this the server sends no scenery.
void link_follow_scenery(Link *link);

// Brings them up to date, and returns whether they have changed. They outlast a lost connection.
bool link_take_shelves(Link *link, Shelves *shelves);

void shelves_free(Shelves *shelves);

// The slots to subscribe to, in the news of that generation.
void link_want(Link *link, int generation, const Bitset *slots);

// These two take over the message. A standing one, such as `presence` or `follow_routes`, replaces
// the last of its type, and is sent now and on every new connection.
void link_stand(Link *link, json_t *message);

// Gives the request its `seq`, and returns that. It is applied once, however often it is sent.
int64_t link_request(Link *link, json_t *request);

// For a caller that numbers and resends all its requests itself. It takes over the message, which
// is sent once if that connection of the news still lasts, and otherwise never.
void link_send_on(Link *link, int connection, json_t *message);
