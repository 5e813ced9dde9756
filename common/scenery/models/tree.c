// The tree model: its parameters, and the plan that they come to.
#include "common/scenery/plants/growth.h"

#define LEAST_BRANCH_LENGTH 0.1
#define MOST_BRANCH_LENGTH 60

typedef struct {
    int64_t seed;
    int species;
    int season;
    double height[2];
    double leaves[2];
    double fullness[2];
    double branch_length[2];
    double branch_spacing[2];
    double leaf_spacing[2];
    double leaf_size[2];
    int leaf;
    Points leaf_outline;
    double trunk_radius[2];
    Points trunk_profile;
    char colour[PARAM_TEXT_SIZE];
    char bark_colour[PARAM_TEXT_SIZE];
    double fruit[2];
    double flowers[2];
} Tree;

static const Param params[] = {
    {SEED_FIELD(Tree)},
    {PARAM(Tree, species, PARAM_CHOICE), .choices = species_names,
     .help = "The kind of tree, which decides all that is not given"},
    {SEASON_FIELD(Tree)},
    {OPTIONAL_RANGE(Tree, height), .unit = "m", .min = 0.5, .max = 120,
     .help = "From the ground to the top"},
    {OPTIONAL_RANGE(Tree, leaves), .max = GROWTH_MOST_LEAVES,
     .help = "How many leaf elements, each a sprig of a few blades"},
    {FULLNESS_FIELD(Tree)},
    {OPTIONAL_RANGE(Tree, branch_length), .unit = "m", .min = LEAST_BRANCH_LENGTH,
     .max = MOST_BRANCH_LENGTH, .help = "How far the longest branches reach from the trunk"},
    {OPTIONAL_RANGE(Tree, branch_spacing), .unit = "m", .min = 0.01, .max = 20,
     .help = "Height from one main branch to the next"},
    {OPTIONAL_RANGE(Tree, leaf_spacing), .unit = "m", .min = 0.005, .max = 10,
     .help = "Distance between leaves along a twig"},
    {OPTIONAL_RANGE(Tree, leaf_size), .unit = "m", .min = 0.01, .max = 5,
     .help = "Length of a leaf element"},
    {PARAM(Tree, leaf, PARAM_CHOICE), .choices = leaf_names, .fallback = -1,
     .help = "The leaf element"},
    {PARAM(Tree, leaf_outline, PARAM_POINTS), .min = -1000, .max = 1000, .most = LEAF_MOST_POINTS,
     .help = "A leaf of your own: a polygon at any scale, with its stalk at 0,0 and its tip "
             "towards +y"},
    {OPTIONAL_RANGE(Tree, trunk_radius), .unit = "m", .min = 0.005, .max = 10,
     .help = "Of the trunk, above its roots"},
    {PARAM(Tree, trunk_profile, PARAM_POINTS), .max = 10, .most = GROWTH_MOST_PROFILE_POINTS,
     .help = "A trunk of your own, from the ground up: [radius in metres, share of the height]"},
    {COLOUR_FIELD(Tree, colour), .help = "Of the leaves"},
    {COLOUR_FIELD(Tree, bark_colour), .help = "Of the trunk and branches"},
    {OPTIONAL_RANGE(Tree, fruit), .max = GROWTH_MOST_YIELD, .help = "How many fruits or cones"},
    {OPTIONAL_RANGE(Tree, flowers), .max = GROWTH_MOST_YIELD, .help = "How many flowers"},
    {0},
};

static bool check_profile(Points profile, Error *error) {
    for (int i = 0; i < profile.count; i++) {
        const Point *point = &profile.items[i];
        if (point->y > 1 || (i > 0 && point->y <= point[-1].y)) {
            return fail(error, ERROR_INVALID,
                        "point %d of 'trunk_profile' must be [radius, share of the height], with a "
                        "share above the one before and at most 1",
                        i + 1);
        }
    }
    return true;
}

static bool check(const void *args, Error *error) {
    const Tree *tree = args;
    if (field_is_given(tree->leaves) && field_is_given(tree->branch_length) &&
        field_is_given(tree->leaf_spacing)) {
        return fail(error, ERROR_INVALID,
                    "give at most two of 'leaves', 'branch_length' and 'leaf_spacing': any two fix "
                    "the third");
    }
    return (tree->leaf_outline.count == 0 || leaf_check_outline(tree->leaf_outline, error)) &&
           check_profile(tree->trunk_profile, error);
}

// Leaves, times their spacing, come to the length of the twigs, which grows with the branches'.
static void settle_crown(const Tree *tree, Plant *plant) {
    const LimbHabit *limbs = &plant->species->limbs;
    if (field_is_given(tree->branch_spacing)) {
        double span = (limbs->forks[1] - limbs->forks[0]) * plant->height;
        plant->limb_count = (int)clamp(1.5 + span / tree->branch_spacing[0], 3, GROWTH_MOST_LIMBS);
    }
    double reach = field_or(tree->branch_length, plant->reach);
    double widening = reach / plant->reach;
    double leaves = field_or(tree->leaves, plant->leaf_count * widening);
    if (field_is_given(tree->leaf_spacing) && field_is_given(tree->leaves)) {
        reach = clamp(leaves * tree->leaf_spacing[0] / plant_twig_ratio(plant), LEAST_BRANCH_LENGTH,
                      MOST_BRANCH_LENGTH);
    } else if (field_is_given(tree->leaf_spacing)) {
        leaves = reach * plant_twig_ratio(plant) / tree->leaf_spacing[0];
    }
    plant->reach = (float)reach;
    plant->leaf_count = (int)clamp(leaves * tree->fullness[0] + 0.5, 0, GROWTH_MOST_LEAVES);
}

static Plant plan(const Tree *tree) {
    const Species *species = species_table[tree->species];
    Plant plant =
        plant_of(species, tree->seed, (float)field_or(tree->height, species->height), tree->season);
    settle_crown(tree, &plant);
    plant.leaf_size = lesser((float)field_or(tree->leaf_size, plant.leaf_size), plant.height / 3);
    if (plant.leaf.kind != LEAF_BARE) {
        plant.leaf.kind = tree->leaf < 0 ? plant.leaf.kind : (LeafKind)tree->leaf;
        plant.leaf.outline = tree->leaf_outline;
    }
    plant.trunk_radius = (float)field_or(tree->trunk_radius, plant.trunk_radius);
    plant.trunk_profile = tree->trunk_profile;
    plant_colour_leaves(&plant, tree->colour);
    plant_colour_bark(&plant, tree->bark_colour);
    plant.fruit_count = (int)round_even(field_or(tree->fruit, plant.fruit_count));
    plant.flower_count = (int)round_even(field_or(tree->flowers, plant.flower_count));
    return plant;
}

static SceneryExtent extent(const void *args) {
    Plant plant = plan(args);
    return plant_extent(&plant);
}

static SceneryMesh build(const void *args, SceneryLevel level) {
    Plant plant = plan(args);
    return plant_grow(&plant, level);
}

const SceneryModel model_tree = {
    .name = "tree",
    .version = 1,
    .summary = "A tree of one of several species",
    .params = params,
    .args_size = sizeof(Tree),
    .check = check,
    .extent = extent,
    .build = build,
};
