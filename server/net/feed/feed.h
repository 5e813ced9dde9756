// Sends a world's changes to everyone who follows it: one frame each, each tick.
//
// A feed looks at the room's last committed snapshot, so it never waits for the room. Tiles are
// encoded on a thread; all else happens on the loop's.
#pragma once

#include "server/jobs/lane.h"
#include "server/net/feed/viewer.h"
#include "server/room/hub.h"

// A zeroed one, given a loop and a lane, is ready.
typedef struct {
    uv_loop_t *loop;
    Lane *planning; // for saved routes
    LIST_HEAD(, Feed) open;
} Feeds;

void feed_join(Feeds *feeds, const Hold *held, Viewer *viewer);

// Takes one that has not joined too.
void feed_leave(Viewer *viewer);

const TileSlots *feed_slots(const Feed *feed);
