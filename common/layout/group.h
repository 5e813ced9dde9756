// The objects that one layout places, and the few variants that they share.
#pragma once

#include "common/layout/looks.h"

enum {
    GROUP_MAX_OBJECTS = 250000,
    GROUP_MAX_VARIANTS = 8, // of one kind
};

typedef struct Layout Layout;

typedef struct {
    SceneryRecipe recipe;
    SceneryExtent extent;
    Stature stature;
} Variant;

typedef struct {
    double x, y;
    double turn, scale;
    int variant;
} Member;

struct Group {
    Site *site;
    const Layout *layout;
    const void *args; // lent
    TextSet former;   // from looks_recall(), or empty
    Variant *variants;
    int variant_count;
    Member *members;
    int count;
};

// The variants of one species, or of one kind of building.
typedef struct {
    int first, count;
    double radius; // their mean
} Kind;

// The variants have the seeds 1 to `count`, so that all groups in a world share the same meshes.
// `season` is passed over by a model that has none. It takes over the recipe.
Kind group_add_kind(Group *group, SceneryRecipe recipe, int season, int count);

// A model's recipe with one of its choices made; `field` may be NULL. The names must be right.
SceneryRecipe recipe_choosing(const char *model, const char *field, const char *choice);

// Of a variant picked at random, and rounded as it will be stored.
Member member_of(Kind kind, Point at, double turn, double scale, uint64_t *random);

Claim group_claim(const Group *group, const Member *member);

// Adds it if it has room, with a berth of that many metres round buildings, and says whether.
bool group_try(Group *group, Member member, double berth);

// Passes the group on, unless it is empty or the site has failed, and frees what it holds.
void group_finish(Group *group);
