// The floor's dealings with the server: where it lies, what it sends, and what is said of that.
#pragma once

#include "client-vr/floor/world/outbox.h"
#include "client-vr/world/link.h"

typedef struct {
    Address address;
    const char *id; // of the floor, in the world
    Floor shape;    // only its tiles count
    // Whether it carries on alone, if there is no server at the start or if one turns it away
    // later.
    bool is_patient;
} LiaisonOptions;

typedef struct {
    LiaisonOptions options;
    Link *link;
    News news;
    Outbox outbox;
    bool is_placed;      // whether `floor` is known
    Floor floor;         // the server's last word
    int64_t wipes;       // rises with each
    bool is_ready;       // whether this connection has told of the floors
    bool is_catching_up; // until what an earlier connection left over has been answered
    bool may_edit;
    bool is_shut_out; // for good
    // The rest is private.
    int connection, generation;
    json_t *floors;
    int64_t wiped_revision;
    int64_t said_lost; // of the outbox's
    bool has_said_offline;
    ErrorCode last_refusal;
} Liaison;

// Close it even if it fails.
bool liaison_open(Liaison *liaison, const LiaisonOptions *options, Error *error);
void liaison_close(Liaison *liaison);

// Takes in the news. It fails if the floor cannot go on.
bool liaison_listen(Liaison *liaison, Error *error);

// Sends what is due from the outbox.
void liaison_send(Liaison *liaison);

// The water's level in metres; NAN in a dry world.
double liaison_water(const Liaison *liaison);
