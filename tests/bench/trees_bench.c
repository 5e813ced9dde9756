// Growing trees beside npm's ez-tree, with as many faces. Both sides end with plain triangles.
#include "proto/model_json.h"
#include "tests/bench/support/peer.h"

enum {
    ROUNDS = 3,
    TREES = 30,
    LEAST_SPEEDUP = 10,
};

static SceneryRecipe tree_with(const char *species, int leaves) {
    json_t *json =
        json_pack("{s:s, s:s, s:i}", "model", "tree", "species", species, "leaves", leaves);
    SceneryRecipe recipe;
    require(scenery_recipe_from_json(json, &recipe, &error));
    json_decref(json);
    return recipe;
}

// The leaves that bring a species to so many triangles.
static int leaves_for(const char *species, int triangles) {
    SceneryRecipe recipe = tree_with(species, 1);
    SceneryMesh mesh = scenery_build(&recipe, SCENERY_FULL);
    int leaves = (triangles - mesh.solid.triangle_count) / mesh.element.triangle_count;
    scenery_mesh_free(&mesh);
    scenery_recipe_free(&recipe);
    return leaves;
}

// For one tree.
static Meshed run_ours(const SceneryRecipe *recipe) {
    int triangles = 0;
    double start = milliseconds_now();
    for (int seed = 1; seed <= TREES; seed++) {
        *scenery_recipe_seed(recipe) = seed;
        SceneryMesh mesh = scenery_build(recipe, SCENERY_FULL);
        SceneryShape flat = scenery_mesh_flatten(&mesh);
        triangles += flat.triangle_count;
        scenery_shape_free(&flat);
        scenery_mesh_free(&mesh);
    }
    return (Meshed){(milliseconds_now() - start) / TREES, triangles / TREES};
}

static Meshed best_of_ours(const char *species, int leaves) {
    SceneryRecipe recipe = tree_with(species, leaves);
    Meshed best = {.milliseconds = INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        best = quicker(best, run_ours(&recipe));
    }
    scenery_recipe_free(&recipe);
    return best;
}

static double millions_a_second(Meshed tree) {
    return tree.triangles / tree.milliseconds / 1000;
}

static void measure(const char *species, const char *preset) {
    Meshed theirs = run_peer(cell("ez-tree.ts '%s' %d", preset, TREES));
    int leaves = leaves_for(species, theirs.triangles);
    Meshed ours = best_of_ours(species, leaves);
    double speedup = millions_a_second(ours) / millions_a_second(theirs);
    print_row((Row){
        .work = cell("Grow a tree of %d faces: %s", ours.triangles, species),
        .measured = cell("%.2f ms, %.0f million faces a second", ours.milliseconds,
                         millions_a_second(ours)),
        .beside = cell("ez-tree's %s, %d faces: %.1f million, %.1f times as slow; at least %d",
                       preset, theirs.triangles, millions_a_second(theirs), speedup, LEAST_SPEEDUP),
        .is_met = speedup >= LEAST_SPEEDUP,
        .growth = growth("time", best_of_ours(species, leaves / 10).milliseconds, ours.milliseconds,
                         "leaves"),
    });
}

int main(void) {
    measure("oak", "Oak Large");
    measure("pine", "Pine Large");
    return 0;
}
