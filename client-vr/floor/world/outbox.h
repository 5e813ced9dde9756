// The footfalls that the server has yet to show, in order, and the visits that they belong to. It
// reads no clock and does no I/O.
#pragma once

#include "client-vr/floor/world/print.h"
#include "proto/json.h"

enum {
    OUTBOX_MOST_FOOTFALLS = 1000, // unanswered; one more pushes out the oldest
};

// Seconds.
#define VISIT_STILLNESS 30.0
#define VISIT_LONGEST 300.0

typedef struct {
    bool is_end; // of its visit; otherwise it is a footfall
    int64_t visit;
    Print print;
    bool is_placed; // not if it fell before anything was known of the world
    Floor floor;
    double made;       // on the clock of outbox_wipe()
    int64_t seq;       // 0 until it is first sent
    bool is_in_flight; // on this connection
    int64_t revision;  // that shows it; 0 until it is acknowledged
} Letter;

// Zeroed, it is empty.
typedef struct {
    Letter *letters;
    int count;
    int64_t last_seq;
    int64_t visit; // the newest, from 1
    bool is_visiting;
    double began, last_movement; // of that visit, on the walkers' clock
    double paused_until;
    int64_t saved, refused, lost; // footfalls so far; the lost were pushed out
    int64_t removals;             // rises whenever a footfall is taken back
} Outbox;

void outbox_free(Outbox *outbox);

// `floor` may be NULL. `time` is on the walkers' clock, which in a replay is not that of `now`.
void outbox_add(Outbox *outbox, const Print *print, const Floor *floor, double time, double now);

// Ends the visit if it is due to end by that time; INFINITY ends any.
void outbox_pass_time(Outbox *outbox, double time);

// Gives those that had no floor this one; or drops them, if it is NULL.
void outbox_place(Outbox *outbox, const Floor *floor);

// Drops the unanswered footfalls that were made before a moment, and says how many.
int outbox_wipe(Outbox *outbox, double moment);

// On a new connection: whatever has no answer is to be sent again, under the same `seq`.
void outbox_reconnect(Outbox *outbox);

// The next request that is due, or NULL.
json_t *outbox_next(Outbox *outbox, double now);

// Takes an `ack` or an `error`. It fails with the server's reason if that holds a footfall up, when
// the code is ERROR_BUSY, or refuses it for good.
bool outbox_answer(Outbox *outbox, const json_t *answer, double now, Error *error);

// Whether a footfall that has no answer yet might be among those that this revision shows.
bool outbox_is_in_doubt(const Outbox *outbox, int64_t revision);

// Forgets those that the tiles of this revision show.
void outbox_retire(Outbox *outbox, int64_t revision);

// Letters, the ends of visits among them, that await an answer.
int outbox_unanswered(const Outbox *outbox);
int outbox_unanswered_footfalls(const Outbox *outbox);
