// A busy world refuses new edits. It must not refuse a resend of one that it has taken already,
// whose sender would then believe that lost.
#pragma once

#include "server/room/desk.h"

// With the mutex held: whether a task with this resend key is waiting or at lasting work.
bool resends_is_under_way(const Desk *desk, const Digest *key);

// On the loop's thread, for a task that has been refused: hands it back soon, with the answer that
// was committed under its resend key if there is one.
void resends_hand_back(Desk *desk, RoomTask *task);
