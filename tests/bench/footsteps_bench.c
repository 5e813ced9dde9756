// How long two feet take to deform the ground, beside copying a height map; and in a vast world.
#include "common/terrain/material.h"
#include "tests/bench/support/ground.h"

enum {
    SMALL = 512,
    LARGE = 4096,
    ROUNDS = 401,
};

// The most that two feet may take: as a multiple of the copy, and in the large world of the small.
#define TARGET 20.0
#define SAME 1.1

static Terrain *ground_of(int side, Material material) {
    Terrain *terrain = flat_world(side, 0.0036);
    terrain_fill(terrain, material_layer(material),
                 (int32_t)((uint32_t)FULL_COVER << material_shift(material)));
    return terrain;
}

// A walker's two feet, anywhere on a floor and facing any way. The prints pile up from round to
// round.
static double time_feet(Terrain **terrain, uint64_t seed) {
    double total = 0;
    for (int foot = 0; foot < 2; foot++) {
        double x = 0.3 + 1.23 * random_fraction(&seed);
        double y = 0.3 + 1.23 * random_fraction(&seed);
        total += apply(
            cell("{'op': 'footstep', 'at': [[%f, %f]], 'heading': %f, 'velocity': [0.6, 0.8]}", x,
                 y, 360 * random_fraction(&seed)),
            terrain);
    }
    return total;
}

// Of the second of two copies, so that both maps are in the cache.
static double time_copy(int32_t *maps) {
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    copy(maps, maps + SMALL * SMALL, SMALL * SMALL * sizeof *maps);
    double start = milliseconds_now();
    copy(maps, maps + SMALL * SMALL, SMALL * SMALL * sizeof *maps);
    return milliseconds_now() - start;
}

static void measure(Material material, int32_t *maps) {
    Terrain *worlds[] = {ground_of(SMALL, material), ground_of(side_of_tenth(LARGE), material),
                         ground_of(LARGE, material)};
    double times[COUNT_OF(worlds)][ROUNDS];
    double copies[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int turn = 0; turn < COUNT_OF(worlds); turn++) {
            int world = (round + turn) % COUNT_OF(worlds);
            times[world][round] = time_feet(&worlds[world], mix64(round));
        }
        copies[round] = time_copy(maps);
    }
    double small = median_time(times[0], ROUNDS);
    double tenth = median_time(times[1], ROUNDS);
    double large = median_time(times[2], ROUNDS);
    double copy = median_time(copies, ROUNDS);
    print_row((Row){
        .work = cell("Deforming %s under two feet", material_names[material]),
        .measured = cell("%.3f ms", small),
        .beside = cell("%.1f times a memcpy of %dx%d heights; at most %.0f", small / copy, SMALL,
                       SMALL, TARGET),
        .is_met = small <= TARGET * copy,
    });
    print_row((Row){
        .work = cell("The same in a %dx%d world", LARGE, LARGE),
        .measured = cell("%.3f ms", large),
        .beside = cell("%.2f times that in %dx%d; at most %.1f", large / small, SMALL, SMALL, SAME),
        .is_met = large <= SAME * small,
        .growth = growth("time", tenth, large, "world's samples"),
    });
    for (int i = 0; i < COUNT_OF(worlds); i++) {
        terrain_free(worlds[i]);
    }
}

int main(void) {
    size_t size = 2 * SMALL * SMALL * sizeof(int32_t);
    int32_t *maps = memset(memory_new(1, size), 1, size);
    measure(MATERIAL_SNOW, maps);
    measure(MATERIAL_SAND, maps);
    free(maps);
    return 0;
}
