// What makes one kind of tree unlike another.
#pragma once

#include "common/scenery/fields.h"
#include "common/scenery/plants/leaf.h"

enum {
    CROWN_STATIONS = 7
};

// Lengths are shares of the tree's height.
typedef struct {
    float radius;
    float top;
    float taper;  // the share of its radius that is gone at the top
    float wander; // from the upright
    Tint bark;
    Tint upper_bark; // and that of the branches
    int marks;       // dark dashes on the bark
} TrunkHabit;

// Main branches, which go from the trunk to the crown's surface.
typedef struct {
    int count;
    float forks[2]; // shares of the height between which they leave the trunk
    float arch;     // above 0 they rise and then level off; below 0 they level and then rise
    float gnarl;
} LimbHabit;

// Side branches on a limb, or twigs on a side branch.
typedef struct {
    int count;
    float from;   // the share of their parent that has none
    float length; // as a share of the crown's radius
    float lift;   // towards the sky; below 0 they hang
    float depth;  // 1 if they spread all round their parent, 0 if only to its sides
} ShootHabit;

typedef struct {
    LeafKind kind;
    int count;
    float size;  // as a share of the height
    float lift;  // as a shoot's
    float splay; // how far they point away from their twig
    bool is_evergreen;
    Tint palette[SEASONS][2]; // each leaf is a mix of two
} LeafHabit;

// Fruit or flowers.
typedef struct {
    int counts[SEASONS];
    float radius; // as a share of the height
    Tint tint;
} Yield;

typedef struct {
    float height;                  // metres
    float reach;                   // the crown's radius, as a share of the height
    float crown_base;              // a share of the height
    float outline[CROWN_STATIONS]; // shares of the reach, evenly from the crown's base to the top
    float raggedness;              // the share by which a limb may fall short of that
    TrunkHabit trunk;
    LimbHabit limbs;
    ShootHabit branches; // with none, the limbs are fronds, with leaves in two ranks
    ShootHabit twigs;
    LeafHabit leaves;
    Yield fruit;
    Yield flowers;
} Species;

static inline bool species_has_fronds(const Species *species) {
    return species->branches.count == 0;
}

extern const char *const species_names[];
extern const Species *const species_table[]; // in the same order

extern const Species species_bush;

// The crown's radius as a share of its reach, at a share of the tree's height.
float species_outline(const Species *species, float height);
