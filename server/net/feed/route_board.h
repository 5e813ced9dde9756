// A world's saved routes, kept planned for the viewers who follow them. On the loop's thread; the
// planning is on another, one route at a time.
//
// Each message has a version, from one rising series. A viewer is sent those newer than the last it
// had, so one that is slow misses only plans that are out of date.
#pragma once

#include "server/jobs/lane.h"
#include "server/net/feed/viewer.h"
#include "server/room/room.h"

typedef struct RouteBoard RouteBoard;

// The room must stay held until it is freed.
RouteBoard *route_board_new(Room *room, const Viewers *viewers, Lane *lane);

// Only while it is not planning.
void route_board_free(RouteBoard *board);
bool route_board_is_planning(const RouteBoard *board);

// Once a tick: it takes in what has changed, and starts or cancels planning.
void route_board_tend(RouteBoard *board);

void route_board_serve(const RouteBoard *board, Viewer *viewer, Bundle *frame);
