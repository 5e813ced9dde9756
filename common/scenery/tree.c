// The tree model: its parameters, and the plan that they come to.
#include "common/base/memory.h"
#include "common/scenery/builder.h"
#include "common/scenery/fields.h"

static const char *const species_names[] = {"oak",    "poplar", "pine",    "birch",
                                            "spruce", "willow", "palm",    "apple",
                                            "cherry", "maple",  "cypress", NULL};
static const char *const leaf_names[] = {"oval",  "lobed",   "heart", "lance",
                                         "maple", "needles", "frond", NULL};
enum {
    MOST_LEAVES = 30000,
    MOST_OUTLINE_POINTS = 32,
    MOST_PROFILE_POINTS = 24
};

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
    {OPTIONAL_RANGE(Tree, leaves), .max = MOST_LEAVES,
     .help = "How many leaf elements, each a sprig of a few blades"},
    {PARAM(Tree, fullness, PARAM_RANGE), .min = 0.05, .max = 4, .fallback = 1,
     .help = "Multiplies the number of leaves"},
    {OPTIONAL_RANGE(Tree, branch_length), .unit = "m", .min = 0.1, .max = 60,
     .help = "How far the longest branches reach from the trunk"},
    {OPTIONAL_RANGE(Tree, branch_spacing), .unit = "m", .min = 0.01, .max = 20,
     .help = "Height from one main branch to the next"},
    {OPTIONAL_RANGE(Tree, leaf_spacing), .unit = "m", .min = 0.005, .max = 10,
     .help = "Distance between leaves along a twig"},
    {OPTIONAL_RANGE(Tree, leaf_size), .unit = "m", .min = 0.01, .max = 5,
     .help = "Length of a leaf element"},
    {PARAM(Tree, leaf, PARAM_CHOICE), .choices = leaf_names, .fallback = -1,
     .help = "The leaf element"},
    {PARAM(Tree, leaf_outline, PARAM_POINTS), .min = -1000, .max = 1000,
     .most = MOST_OUTLINE_POINTS,
     .help = "A leaf of your own: a polygon at any scale, with its stalk at 0,0 and its tip "
             "towards +y"},
    {OPTIONAL_RANGE(Tree, trunk_radius), .unit = "m", .min = 0.005, .max = 10,
     .help = "Of the trunk, above its roots"},
    {PARAM(Tree, trunk_profile, PARAM_POINTS), .max = 10, .most = MOST_PROFILE_POINTS,
     .help = "A trunk of your own, from the ground up: [radius in metres, share of the height]"},
    {COLOUR_FIELD(Tree, colour), .help = "Of the leaves"},
    {COLOUR_FIELD(Tree, bark_colour), .help = "Of the trunk and branches"},
    {OPTIONAL_RANGE(Tree, fruit), .max = 2000, .help = "How many fruits or cones"},
    {OPTIONAL_RANGE(Tree, flowers), .max = 2000, .help = "How many flowers"},
    {0},
};

static SceneryExtent extent(const void *args) {
    const Tree *tree = args;
    double height = field_or(tree->height, 16);
    return extent_of_cylinder(0.35 * height, -0.05 * height, height);
}

static SceneryMesh build(const void *args, SceneryLevel level) {
    const Tree *tree = args;
    float height = (float)field_or(tree->height, 16);
    Tint bark = field_colour_or(tree->bark_colour, (Tint){100, 80, 60});
    Builder solid = {0};
    builder_tube(
        &solid,
        (Ring[]){{{0, -0.04f * height, 0}, 0.03f * height, bark}, {{0, 0.8f * height, 0}, 0, bark}},
        2, 8);
    Builder element = {0};
    builder_face(&element, (Vec[]){{0, 0, 0}, {0.4f, 0.5f, 0}, {0, 1, 0}, {-0.4f, 0.5f, 0}}, 4,
                 (Tint){255, 255, 255});
    int count = (int[]){(int)field_or(tree->leaves, 3000), 1500, 200}[level];
    SceneryLeaf *leaves = memory_new(count, sizeof *leaves);
    uint64_t random = (uint64_t)tree->seed;
    for (int i = 0; i < count; i++) {
        Vec out = vec_unit(random_vec(&random));
        Vec along = vec_unit(random_vec(&random));
        Vec at = vec_scale(vec_step((Vec){0, 0.64f, 0}, out, 0.24f), height);
        leaves[i] =
            (SceneryLeaf){.at = {at.x, at.y, at.z}, .size = height * (0.04f + 0.03f * level)};
        pack_direction(along, leaves[i].along);
        pack_direction(vec_beside(along), leaves[i].across);
        pack_direction(out, leaves[i].normal);
        pack_tint(field_colour_or(tree->colour, (Tint){80, 120, 50}), leaves[i].colour);
    }
    return (SceneryMesh){solid.shape, element.shape, leaves, count};
}

const SceneryModel model_tree = {
    .name = "tree",
    .version = 1,
    .summary = "A tree of one of several species",
    .params = params,
    .args_size = sizeof(Tree),
    .extent = extent,
    .build = build,
};
