// The species of a site, and mixes of them as people write those: "oak 3, birch".
#pragma once

#include "common/layout/site.h"

enum {
    MIX_MAX_SPECIES = 12
};

typedef struct {
    struct {
        char name[SPECIES_NAME_SIZE];
        double share;
    } parts[MIX_MAX_SPECIES];
    int count;
} Mix;

// Adds a species of one's own, which may be a recipe of any model. It copies the recipe.
bool species_define(Site *site, const char *name, const SceneryRecipe *recipe, Error *error);

// NULL unless it is one that species_define() has added.
const SceneryRecipe *species_own(const Site *site, const char *name);

// A species is a tree's, one's own, or a model such as "rock". The error suggests a name.
bool species_check(const Site *site, const char *name, Error *error);

// A new recipe, for a name that has passed that check.
SceneryRecipe species_recipe(const Site *site, const char *name);

bool mix_read(const Site *site, const char *text, Mix *mix, Error *error);
