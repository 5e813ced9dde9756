// The messages in a tick's frames: `state`, `study`, `floors`, `markers`, `people` and `history`.
// Each is encoded once: as changes for those who have had every frame, and afresh for those who
// have not.
#pragma once

#include "server/net/feed/viewer.h"
#include "server/room/room.h"

typedef struct {
    Room *room;
    Viewers *viewers;
    json_t *state, *study, *floors, *markers; // the last that were sent
    json_t *left;                             // the sessions that have gone since the last tick
    int turn; // the place in `viewers` from which onlookers' changes are next told
    HistoryNews history;
    // This tick's sections. The fresh ones are NULL until they are needed.
    Parcel *changes, *fresh;
    Parcel *history_changes, *history_fresh;
} Bulletin;

Bulletin bulletin_make(Room *room, Viewers *viewers);
void bulletin_free(Bulletin *bulletin);

// Call it when the tick takes its snapshot, so that no entry is announced before its ground.
void bulletin_take_history(Bulletin *bulletin);

// Once a tick. The snapshot is NULL if it is the same as last time.
void bulletin_compose(Bulletin *bulletin, const Snapshot *snapshot);

// One of these two for each viewer.
void bulletin_serve(Bulletin *bulletin, Viewer *viewer, Bundle *frame);
void bulletin_skip(const Bulletin *bulletin, Viewer *viewer);
