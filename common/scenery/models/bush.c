// A bush grows as a tree does, with its limbs starting from the ground.
#include "common/scenery/plants/growth.h"

typedef struct {
    int64_t seed;
    int season;
    double height[2];
    double width[2];
    double fullness[2];
    char colour[PARAM_TEXT_SIZE];
    double fruit[2];
    double flowers[2];
} Bush;

static const Param params[] = {
    {SEED_FIELD(Bush)},
    {SEASON_FIELD(Bush)},
    {PARAM(Bush, height, PARAM_RANGE), .unit = "m", .min = 0.2, .max = 10, .fallback = 1.5,
     .help = "From the ground to the top"},
    {OPTIONAL_RANGE(Bush, width), .unit = "m", .min = 0.2, .max = 20,
     .help = "Across its branches"},
    {FULLNESS_FIELD(Bush)},
    {COLOUR_FIELD(Bush, colour), .help = "Of the leaves"},
    {PARAM(Bush, fruit, PARAM_RANGE), .max = GROWTH_MOST_YIELD, .help = "How many berries"},
    {PARAM(Bush, flowers, PARAM_RANGE), .max = GROWTH_MOST_YIELD, .help = "How many flowers"},
    {0},
};

static Plant plan(const Bush *bush) {
    Plant plant = plant_of(&species_bush, bush->seed, (float)bush->height[0], bush->season);
    double widening = field_or(bush->width, 2 * plant.reach) / (2 * plant.reach);
    plant.reach *= (float)widening;
    plant.leaf_count =
        (int)clamp(plant.leaf_count * widening * bush->fullness[0], 0, GROWTH_MOST_LEAVES);
    plant_colour_leaves(&plant, bush->colour);
    plant.fruit_count = (int)round_even(bush->fruit[0]);
    plant.flower_count = (int)round_even(bush->flowers[0]);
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

const SceneryModel model_bush = {
    .name = "bush",
    .version = 1,
    .summary = "A leafy shrub",
    .params = params,
    .args_size = sizeof(Bush),
    .extent = extent,
    .build = build,
};
