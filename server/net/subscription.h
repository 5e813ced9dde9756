// The tiles, and the shelves of scenery, that one client follows.
#pragma once

#include "server/net/tick.h"

// A tile that is subscribed to is in exactly one of the two sets.
typedef struct {
    Bitset held; // the client has it, as of the last tick
    Bitset owed; // the client needs it whole
    int owed_count;
} Subscription;

Subscription subscription_make(const TileSlots *slots);
void subscription_free(Subscription *subscription);

// Carries out a `subscribe` message, or without `wanted` an `unsubscribe`: all of it or none.
bool subscription_change(Subscription *subscription, const TileSlots *slots, const json_t *message,
                         bool wanted, Error *error);

void subscription_follow_scenery(Subscription *subscription, const TileSlots *slots);

// Adds what this client could use in the coming tick.
void subscription_ask(const Subscription *subscription, const Tick *tick, Bitset *diffs,
                      Bitset *wholes);

// Appends to a frame what fits. Every changed tile that gets no diff becomes owed; with a NULL
// frame, for a client that is behind, that is all of them.
void subscription_serve(Subscription *subscription, const Tick *tick, Buffer *frame);
