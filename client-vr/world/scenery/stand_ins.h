// Which recipes get cards of their own, to stand in for all that look like them from afar.
#pragma once

#include "client-vr/world/scenery/census.h"

// A zeroed one has none.
typedef struct {
    uint64_t recipes[CARD_SLOTS]; // the hash of each one's text
    int kinds[CARD_SLOTS];
    uint64_t taken, ready; // a bit for each slot; the drawer has been given those that are ready
} StandIns;

// Gives every kind and object of a new census its card. A recipe that had a slot keeps it.
void stand_ins_choose(StandIns *stand_ins, Census *census);
