// The ground that the floor stands for: the server's, with the prints that it has yet to show laid
// over it. No call here waits on the network.
#pragma once

#include "client-vr/floor/world/lay.h"
#include "client-vr/floor/world/liaison.h"

typedef struct Site Site;

// `sole` is a shoe's length in metres. Until a world is known, the ground is all of that material.
Site *site_open(const LiaisonOptions *options, double sole, Material material, Error *error);

// Takes NULL too.
void site_close(Site *site);

// Takes in the news and sends what is due. `time` is on the walkers' clock: INFINITY ends a visit.
// It fails if the floor cannot go on.
bool site_update(Site *site, double time, Error *error);

// A footfall that is complete.
void site_tread(Site *site, const Print *print, double time);

// Shows others the floor's forces and feet. It takes over the `floor` of a `presence`.
void site_report(Site *site, json_t *telemetry);

// Lent until the next call that changes the site.
Lay site_lay(const Site *site);

// Rises whenever the lay may have changed.
int64_t site_version(const Site *site);

// Whether the lay is the world's as it is now, and no stand-in.
bool site_is_current(const Site *site);

// Whether its prints go into the world, and not on a fine layer of its own.
bool site_shares_prints(const Site *site);

const Liaison *site_liaison(const Site *site);
