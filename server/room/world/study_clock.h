// A participant's clock runs only while the world is open for writing, so they lose no time to a
// server that is down. Inside a transaction.
#pragma once

#include "server/room/world/world.h"

// How often a running clock should be ticked. A crash gives the participant up to this much extra.
#define STUDY_TICK_NANOSECONDS UINT64_C(1000000000)

// Whether there is a clock that was running at its last tick. It needs no transaction.
bool study_clock_is_running(World *world);

// For a world that has just been opened with its clock running: that goes on from its last tick.
void study_clock_resume(World *world);

// Records that it has run until now. Returns whether it needs another tick.
bool study_clock_tick(World *world);

// The time by which to tell the phase: in a world that is only read, that of the last tick.
int64_t study_clock_now(World *world);
