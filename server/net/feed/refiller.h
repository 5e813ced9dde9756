// Runs the refill timers of a world's floors, while anyone follows it. On the loop's thread.
#pragma once

#include "common/terrain/floor.h"
#include "server/room/room.h"

// A zeroed one is ready.
typedef struct {
    RoomTask task;
    bool is_waiting; // for the room: it may not be freed meanwhile
    char floor[FLOOR_ID_SIZE];
    json_t *last_turns; // by floor, in the loop's milliseconds
} Refiller;

// Once a tick.
void refiller_tend(Refiller *refiller, Room *room, uint64_t now);

void refiller_free(Refiller *refiller);
