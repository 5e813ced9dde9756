// A world as layouts and scripts see it while they work: the ground with their own edits so far,
// and what stands on it. They change no world themselves; their work goes to a SiteOutput.
#pragma once

#include "common/layout/claims.h"
#include "common/ops/road/road.h"

typedef struct Group Group;

// Each lends what it passes on.
typedef struct SiteOutput SiteOutput;
struct SiteOutput {
    bool (*op)(SiteOutput *output, const Op *op, const Grid *grid, Error *error);
    bool (*group)(SiteOutput *output, const Group *group, Error *error);
};

// What some work covers. `top` is the height of its highest point, ground included.
typedef struct {
    Box box;
    double top;
    int64_t objects;
} Extent;

#define NO_EXTENT ((Extent){{INFINITY, INFINITY, -INFINITY, -INFINITY}, -INFINITY, 0})

Extent extent_union(Extent a, Extent b);

static inline bool extent_is_empty(Extent extent) {
    return extent.box.x1 < extent.box.x0;
}

// One straight piece of a road.
typedef struct {
    Point from, to;
    double width;
    bool is_river;
} Way;

enum {
    SPECIES_NAME_SIZE = 33,
    SITE_MAX_SPECIES = 64,
};

typedef struct {
    char name[SPECIES_NAME_SIZE];
    SceneryRecipe recipe;
} OwnSpecies;

typedef struct {
    Terrain *terrain;
    const Grid *grid;
    SiteOutput *output;
    Progress *progress; // or NULL; for learning of a cancellation
    int64_t cleared;    // a group that is being laid out again, and so is not in the way; or 0
    Extent extent;      // of all that has been done since it was last set to NO_EXTENT

    // The first failure. From then on the ground is void and nothing fits, so that a layout soon
    // runs out, and has only this to check.
    Error error;

    Way *ways;
    int way_count;
    OwnSpecies species[SITE_MAX_SPECIES];
    int species_count;

    // The rest is private.
    Grid own_grid;
    Claims *standing; // the terrain's scenery; NULL until it is needed
    Claims *added;    // roads, and what has been placed here
} Site;

// Works on a copy of the terrain.
Site *site_new(const Terrain *terrain, SiteOutput *output, Progress *progress);
void site_free(Site *site);

static inline bool site_is_sound(const Site *site) {
    return site->error.code == ERROR_NONE;
}

// Keeps the first failure.
void site_fail(Site *site, const Error *error);

// Makes known a road that has been built already.
void site_add_road(Site *site, const Road *road);

// Applies an op that has passed its check, and passes it on. One that needs the world's library is
// only passed on, and one that makes scenery only takes the ground for it. A failure here leaves
// the site sound, and as it was.
bool site_apply(Site *site, const Op *op, Error *error);

// As claims_allow(), for all that is in the world or has been added.
bool site_allows(Site *site, const Claim *claim, double berth);

// Takes the ground for an object whose top is that far above it.
void site_claim(Site *site, Claim claim, double top);

// Keeps a disc clear of all that is laid out from now on.
void site_keep_open(Site *site, Point at, double radius);
