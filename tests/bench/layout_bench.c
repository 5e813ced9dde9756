// Laying out a forest: from its recipe to the text of its entry.
#include "proto/layout_json.h"
#include "proto/transcript.h"
#include "tests/bench/bench.h"

#include <math.h>

enum {
    ROUNDS = 3,
    SIDE = 1025,
    TREES = 100000,
    MOST_MILLISECONDS = 500,
};

static double milliseconds_per_tree(const Terrain *terrain) {
    json_t *recipe = json_pack("{s:s, s:i}", "model", "forest", "undergrowth", 0);
    double start = milliseconds_now();
    Transcript transcript = transcript_new();
    Site *site = site_new(terrain, &transcript.output, NULL);
    require(layout_run_json(site, recipe, &error));
    transcript_finish(&transcript);
    double each = (milliseconds_now() - start) / (double)transcript.objects;
    site_free(site);
    transcript_free(&transcript);
    json_decref(recipe);
    return each;
}

int main(void) {
    Grid grid;
    require(grid_init(&grid, SIDE, SIDE, 4, 4, &error));
    Terrain *terrain = terrain_new(&grid);
    Op hills = op_of(json_pack("{s:s, s:i, s:i}", "op", "generate", "min", 0, "max", 150), &grid);
    require(op_apply(&hills, &terrain, NULL, &error));
    double least = INFINITY;
    for (int i = 0; i < ROUNDS; i++) {
        least = fmin(least, TREES * milliseconds_per_tree(terrain));
    }
    printf(
        "Laying out a mixed forest on hills, for each 100,000 trees\t%.0f ms\tat most %d ms\t%s\n",
        least, MOST_MILLISECONDS, least <= MOST_MILLISECONDS ? "met" : "missed");
    op_free(&hills);
    terrain_free(terrain);
    return 0;
}
