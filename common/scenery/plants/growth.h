// Grows a tree or a bush: first its wood, then the shade that its twigs will cast, then its leaves.
#pragma once

#include "common/scenery/builder.h"
#include "common/scenery/plants/species.h"

enum {
    GROWTH_MOST_LEAVES = 30000,
    GROWTH_MOST_LIMBS = 200,
    GROWTH_MOST_PROFILE_POINTS = 24,
    GROWTH_MOST_YIELD = 2000,
};

// One plant, with nothing left to decide. Lengths are metres.
typedef struct {
    const Species *species;
    uint64_t seed;
    float height;
    float reach; // of the crown
    float trunk_radius;
    Points trunk_profile; // lent; may be empty
    int limb_count;
    int leaf_count;
    float leaf_size;
    LeafForm leaf;
    Tint palette[2];
    Tint bark[2]; // at the foot, and higher up
    int fruit_count;
    int flower_count;
} Plant;

// As its species has it at that height and season.
Plant plant_of(const Species *species, uint64_t seed, float height, Season season);

// Both take a field that may be empty. Bare twigs keep their colour.
void plant_colour_leaves(Plant *plant, const char *colour);
void plant_colour_bark(Plant *plant, const char *colour);

// About how many metres of twig bear leaves, for each metre of the crown's reach.
float plant_twig_ratio(const Plant *plant);

SceneryExtent plant_extent(const Plant *plant);

SceneryMesh plant_grow(const Plant *plant, SceneryLevel level);
