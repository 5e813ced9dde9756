#include "common/scenery/plants/growth.h"

#include "common/scenery/plants/foliage.h"
#include "common/scenery/plants/trunk.h"

#include <stdlib.h>

Plant plant_of(const Species *species, uint64_t seed, float height, Season season) {
    const LeafHabit *leaves = &species->leaves;
    bool is_bare = season == SEASON_WINTER && !leaves->is_evergreen;
    // A taller tree has more leaves as well as larger ones, and is as full.
    float growth = (float)clamp(height / species->height, 0.3, 1.5);
    // Each is a little lighter or darker, and warmer or cooler, than its neighbours.
    uint64_t random = mix64(seed + 7);
    Vec chance = random_vec(&random);
    Vec tone = vec_scale((Vec){1 + 0.07f * chance.x, 1, 1}, 1 + 0.07f * chance.y);
    return (Plant){
        .species = species,
        .seed = seed,
        .height = height,
        .reach = species->reach * height,
        .trunk_radius = species->trunk.radius * height,
        .limb_count = species->limbs.count,
        .leaf_count = (int)((float)leaves->count * growth),
        .leaf_size = leaves->size * height / sqrtf(growth),
        .leaf = {.kind = is_bare ? LEAF_BARE : leaves->kind,
                 .is_single = species_has_fronds(species)},
        .palette = {vec_times(leaves->palette[season][0], tone),
                    vec_times(leaves->palette[season][1], tone)},
        .bark = {species->trunk.bark, species->trunk.upper_bark},
        .fruit_count = species->fruit.counts[season],
        .flower_count = species->flowers.counts[season],
    };
}

void plant_colour_leaves(Plant *plant, const char *colour) {
    if (*colour && plant->leaf.kind != LEAF_BARE) {
        Tint tint = field_colour_or(colour, plant->palette[0]);
        plant->palette[0] = vec_scale(tint, 0.9f);
        plant->palette[1] = vec_scale(tint, 1.15f);
    }
}

void plant_colour_bark(Plant *plant, const char *colour) {
    plant->bark[0] = field_colour_or(colour, plant->bark[0]);
    plant->bark[1] = field_colour_or(colour, plant->bark[1]);
}

float plant_twig_ratio(const Plant *plant) {
    const ShootHabit *branches = &plant->species->branches;
    const ShootHabit *twigs = &plant->species->twigs;
    float each_branch = branches->length / 2 + (float)twigs->count * twigs->length;
    float each_limb = branches->count ? 0.3f + 0.82f * (float)branches->count * each_branch : 0.8f;
    return (float)plant->limb_count * each_limb;
}

SceneryExtent plant_extent(const Plant *plant) {
    float radius = greater(plant->reach + plant->leaf_size, trunk_reach(plant));
    return extent_of_cylinder(radius, -TRUNK_DEPTH * plant->height, plant->height);
}

static void shade_wood(const Shade *shade, SceneryShape *wood) {
    for (int i = 0; i < wood->vertex_count; i++) {
        float light = shade_light(shade, vec_of(wood->vertices[i].position));
        vertex_dim(&wood->vertices[i], blend(0.55f, 1.1f, light));
    }
}

SceneryMesh plant_grow(const Plant *plant, SceneryLevel level) {
    Wood wood = wood_grow(plant, level);
    Crown crown = {.plant = plant, .wood = &wood, .extent = plant_extent(plant)};
    SceneryShape element = leaf_element(plant->leaf);
    crown.element_area = leaf_area(&element) * plant->leaf_size * plant->leaf_size;
    scenery_shape_free(&element);

    shade_cast(&crown.shade, crown.extent, &wood, crown.element_area * (float)plant->leaf_count);
    shade_wood(&crown.shade, &wood.solid.shape);
    foliage_add_yield(&crown, level, &wood.solid);
    // The thickness of a tube, or a kink, takes the odd vertex outside.
    shape_confine(&wood.solid.shape, crown.extent);
    SceneryMesh mesh = {.solid = wood.solid.shape};
    foliage_add_leaves(&crown, level, &mesh);
    free(wood.twigs);
    return mesh;
}
