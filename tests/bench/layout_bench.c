// Laying out a forest: from its recipe to the text of its entry.
#include "proto/layout_json.h"
#include "proto/transcript.h"
#include "tests/bench/support/ground.h"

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

static double least_per_tree(int side) {
    Terrain *terrain = hilly_world(side, 4, 150.0 * side / SIDE);
    double least = INFINITY;
    for (int i = 0; i < ROUNDS; i++) {
        least = fmin(least, milliseconds_per_tree(terrain));
    }
    terrain_free(terrain);
    return least;
}

int main(void) {
    double each = least_per_tree(SIDE);
    print_row((Row){
        .work = cell("Laying out a mixed forest on hills, for each 100,000 trees"),
        .measured = cell("%.0f ms", TREES * each),
        .beside = cell("at most %d ms", MOST_MILLISECONDS),
        .is_met = TREES * each <= MOST_MILLISECONDS,
        .growth = growth("time", least_per_tree(side_of_tenth(SIDE)), 10 * each, "trees"),
    });
    return 0;
}
