// Work for libuv's threads, a limited number at a time, so that slow work of one kind cannot take
// every thread from another. Those who ask take fair turns, and in a lane with several places one
// link never has them all. On the loop's thread, except `run`.
#pragma once

#include "server/room/turns.h"

#include <uv.h>

// Threads enough for every lane, every export's handover, and encoding tiles besides. Call it
// before any other thread starts.
void lanes_reserve_threads(void);

typedef struct Lane Lane;

// Put it first in a struct that holds the work's inputs and results.
typedef struct LaneWork LaneWork;
struct LaneWork {
    void (*run)(LaneWork *work);
    void (*done)(LaneWork *work);
    Author author; // zeroed for the server's own work
    Lane *lane;
    uv_work_t request;
    uint64_t nanoseconds; // that it took
};

struct Lane {
    uv_loop_t *loop;
    int free_places;
    Turns waiting;
};

void lane_init(Lane *lane, uv_loop_t *loop, int width);
void lane_add(Lane *lane, LaneWork *work);
