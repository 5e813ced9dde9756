// The tiles, and the shelves of scenery, that one client follows.
#pragma once

#include "server/net/feed/tick.h"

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

// Marks the tick's diffs that this client could use, and adds to the slots that are wanted whole.
void subscription_ask(const Subscription *subscription, Tick *tick, Bitset *wholes);

// Adds to a frame what fits, but no further whole tile once those come to `whole_bytes`. Every
// changed tile that gets no diff becomes owed.
void subscription_serve(Subscription *subscription, const Tick *tick, size_t whole_bytes,
                        Bundle *frame);

// For a client that is behind, and gets no frame.
void subscription_skip(Subscription *subscription, const Tick *tick);
