// How long two feet take to deform the ground, beside copying a height map; and in a vast world.
#include "common/base/memory.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"
#include "tests/bench/bench.h"

#include <string.h>

enum {
    SMALL = 512,
    LARGE = 4096,
    ROUNDS = 401,
};

// The most that two feet may take: as a multiple of the copy, and in the large world of the small.
#define TARGET 20.0
#define SAME 1.1

static Terrain *ground_of(int side, Material material) {
    Grid grid;
    require(grid_init(&grid, side, side, 0.0036, 0.0036, &error));
    Terrain *terrain = terrain_new(&grid);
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
        Op op = op_of(json_pack("{s:s, s:[[f, f]], s:f, s:[f, f]}", "op", "footstep", "at", x, y,
                                "heading", 360 * random_fraction(&seed), "velocity", 0.6, 0.8),
                      terrain_grid(*terrain));
        double start = milliseconds_now();
        require(op_apply(&op, terrain, NULL, &error));
        total += milliseconds_now() - start;
        op_free(&op);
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
    Terrain *worlds[] = {ground_of(SMALL, material), ground_of(LARGE, material)};
    double times[3][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int turn = 0; turn < 2; turn++) {
            int world = (round + turn) % 2;
            times[world][round] = time_feet(&worlds[world], mix64(round));
        }
        times[2][round] = time_copy(maps);
    }
    double small = median_time(times[0], ROUNDS);
    double large = median_time(times[1], ROUNDS);
    double copy = median_time(times[2], ROUNDS);
    printf("Deforming %s under two feet\t%.3f ms\t%.1f times a memcpy of 512x512 heights; at most "
           "%.0f\t%s\n",
           material_names[material], small, small / copy, TARGET,
           small <= TARGET * copy ? "met" : "missed");
    printf("The same in a 4096x4096 world\t%.3f ms\t%.2f times that in 512x512; at most %.1f\t%s\n",
           large, large / small, SAME, large <= SAME * small ? "met" : "missed");
    terrain_free(worlds[0]);
    terrain_free(worlds[1]);
}

int main(void) {
    size_t size = 2 * SMALL * SMALL * sizeof(int32_t);
    int32_t *maps = memset(memory_new(1, size), 1, size);
    measure(MATERIAL_SNOW, maps);
    measure(MATERIAL_SAND, maps);
    free(maps);
    return 0;
}
