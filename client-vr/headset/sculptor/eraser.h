// Shows which edit a hand points at, whoever made it, and undoes it at a pull of the trigger.
#pragma once

#include "client-vr/headset/sculptor/studio.h"
#include "client-vr/world/courier.h"

typedef struct {
    Courier *courier;
    int hand;        // that pointed last
    json_t *entries; // those that reach `asked_at`, the newest first; or NULL
    Point asked_at;
    int64_t asked_revision; // -1 if nothing has been asked about this world
    double ask_after;       // seconds
} Eraser;

// Close it even if this fails.
bool eraser_open(Eraser *eraser, const Address *address, Error *error);
void eraser_close(Eraser *eraser);

// The ids that it has heard of would name other edits in a world that has taken this one's place.
void eraser_forget(Eraser *eraser);

// Each frame that it is in hand.
void eraser_update(Eraser *eraser, Studio *studio);
