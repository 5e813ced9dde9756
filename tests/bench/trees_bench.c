// Growing trees beside npm's ez-tree, with as many faces. Both sides end with plain triangles.
#include "common/base/text.h"
#include "proto/model_json.h"
#include "tests/bench/bench.h"

#include <math.h>

enum {
    ROUNDS = 3,
    TREES = 30,
    LEAST_SPEEDUP = 10,
};

// For one tree.
typedef struct {
    double milliseconds;
    int triangles;
} Result;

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

static Result run_ours(const SceneryRecipe *recipe) {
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
    return (Result){(milliseconds_now() - start) / TREES, triangles / TREES};
}

static Result run_ez_tree(const char *preset) {
    char *command = text_format("node --import tsx bench/peers/ez-tree.ts '%s' %d", preset, TREES);
    Result result = {0};
    run_peer(command, &result.milliseconds, &result.triangles);
    free(command);
    return result;
}

static double millions_a_second(Result result) {
    return result.triangles / result.milliseconds / 1000;
}

static void measure(const char *species, const char *preset) {
    Result theirs = run_ez_tree(preset);
    SceneryRecipe recipe = tree_with(species, leaves_for(species, theirs.triangles));
    Result ours = {.milliseconds = INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        Result result = run_ours(&recipe);
        ours = result.milliseconds < ours.milliseconds ? result : ours;
    }
    double speedup = millions_a_second(ours) / millions_a_second(theirs);
    printf("Grow a tree of %d faces: %s\t%.2f ms, %.0f million faces a second\t"
           "ez-tree's %s, %d faces: %.1f million, %.1f times as slow; at least %d\t%s\n",
           ours.triangles, species, ours.milliseconds, millions_a_second(ours), preset,
           theirs.triangles, millions_a_second(theirs), speedup, LEAST_SPEEDUP,
           speedup >= LEAST_SPEEDUP ? "met" : "missed");
    scenery_recipe_free(&recipe);
}

int main(void) {
    measure("oak", "Oak Large");
    measure("pine", "Pine Large");
    return 0;
}
