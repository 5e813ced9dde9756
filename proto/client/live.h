// Follows a served world: says hello, keeps a replica, notices a dead connection and makes a new
// one. It starts no thread, and works within live_client_service().
#pragma once

#include "proto/client/address.h"
#include "proto/client/replica.h"

typedef struct LiveClient LiveClient;

// Any of the functions may be NULL. What they are given is lent for the call.
typedef struct {
    const char *name; // shown to others; or NULL
    bool is_patient;  // whether to keep trying if the first attempt reaches no server
    void *context;
    // On every connection. The replica is new and empty: subscribe now.
    void (*welcomed)(void *context, LiveClient *client, const Grid *grid);
    // Every message, whether it came alone or in a frame.
    void (*heard)(void *context, const json_t *message);
    // After every frame.
    void (*updated)(void *context, const Replica *replica);
    // Once each time that a connection is lost, however many attempts the next one takes.
    void (*lost)(void *context, const Error *cause);
} LiveOptions;

LiveClient *live_client_open(const Address *address, const LiveOptions *options, Error *error);
void live_client_close(LiveClient *client);

// Does what is due, waiting for at most `seconds` if nothing is. It fails for good if the first
// attempt reaches no server and it is not patient, if the server says not to come back, or if the
// replica's hash is wrong.
bool live_client_service(LiveClient *client, double seconds, Error *error);

// Asks for a block of one level's tiles, for as long as this connection lasts.
void live_client_subscribe(LiveClient *client, Layer layer, int level, Rect tiles);

// Like a subscription, it lasts for one connection.
void live_client_follow_scenery(LiveClient *client);

// Takes a tile out of the replica, as is due after an `unsubscribe`.
void live_client_forget(LiveClient *client, TileAddress tile);

// Cuts the wait in live_client_service() short. It is the only function for other threads.
void live_client_wake(LiveClient *client);

// Sends a message that needs no answer. Without a connection it is lost.
void live_client_send(LiveClient *client, const json_t *message);

// Sends a message whose `seq` is higher than any before, and again on each new connection until
// `heard` gets its `ack` or `error`. If the world is replaced meanwhile, that is an error.
void live_client_request(LiveClient *client, const json_t *request);

int live_client_unanswered(const LiveClient *client);
