// Writes what is done on a site as the text of one history entry: {"ops": [...]}.
#pragma once

#include "common/base/buffer.h"
#include "common/layout/group.h"

enum {
    TRANSCRIPT_MAX_STEPS = 10000,
    TRANSCRIPT_MAX_OBJECTS = 500000,
    TRANSCRIPT_MAX_MEGABYTES = 60,
};

typedef struct {
    SiteOutput output;
    int64_t replaces; // a group that the next one takes the place of; or 0
    int steps;
    int64_t objects;
    bool has_trees; // in any of its groups
    Buffer text;
    // Single objects are gathered, and written as one step.
    Buffer single_recipes, single_places;
    int singles;
} Transcript;

Transcript transcript_new(void);
void transcript_free(Transcript *transcript);

// Its `variant` is not looked at.
bool transcript_add_single(Transcript *transcript, const SceneryRecipe *recipe, Member member,
                           Error *error);

// Completes `text`. With no steps, that is empty.
void transcript_finish(Transcript *transcript);
