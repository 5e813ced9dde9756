// The whole-world kernels beside their peers. Each time is the best of a few rounds.
#include "common/base/memory.h"
#include "common/ops/landscape/landform.h"
#include "common/ops/landscape/rain.h"
#include "common/terrain/samples.h"
#include "tests/bench/bench.h"

#include <math.h>
#include <string.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

enum {
    ROUNDS = 5,
    NOISE_SIDE = 4096,
    SETTLE_SIDE = 2048,
    SETTLE_STEPS = 50,
    ERODE_SIDE = 2049,
};

static const char *verdict(bool is_met) {
    return is_met ? "met" : "missed";
}

static Terrain *flat_world(int side) {
    Grid grid;
    require(grid_init(&grid, side, side, 1, 1, &error));
    return terrain_new(&grid);
}

static double time_of_op(const Op *op, const Terrain *ground) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        Terrain *terrain = terrain_copy(ground);
        double start = milliseconds_now();
        require(op_apply(op, &terrain, NULL, &error));
        best = fmin(best, milliseconds_now() - start);
        terrain_free(terrain);
    }
    return best;
}

static double time_of_memcpy(int side) {
    // Through a pointer that the compiler cannot see into, or it would leave the copy out.
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    size_t size = sizeof(int32_t) * side * side;
    char *source = memset(memory_new(1, size), 1, size);
    char *target = memory_new(1, size);
    double best = INFINITY;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        double start = milliseconds_now();
        copy(target, source, size);
        best = fmin(best, milliseconds_now() - start);
    }
    free(source);
    free(target);
    return best;
}

static double time_of_stb_perlin(float *noise) {
    double start = milliseconds_now();
    for (int y = 0; y < NOISE_SIDE; y++) {
        for (int x = 0; x < NOISE_SIDE; x++) {
            noise[y * NOISE_SIDE + x] =
                stb_perlin_fbm_noise3(2.0f * x / NOISE_SIDE, 2.0f * y / NOISE_SIDE, 0, 2, 0.5f, 8);
        }
    }
    return milliseconds_now() - start;
}

static void measure_perlin(void) {
    Terrain *flat = flat_world(NOISE_SIDE);
    const Grid *grid = terrain_grid(flat);
    Op generate = op_of(json_pack("{s:s, s:i}", "op", "generate", "octaves", 8), grid);
    float *noise = memory_new(rect_area(grid_area(grid)), sizeof *noise);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = milliseconds_now();
        landform_rows(generate.args, grid, 0, NOISE_SIDE, noise);
        best = fmin(best, milliseconds_now() - start);
    }
    double peer = time_of_stb_perlin(noise);
    printf("Perlin noise, 8 octaves, 4096x4096\t%.1f ms (all of generate: %.0f ms)\t"
           "stb_perlin: %.0f ms, %.0f times as long; at least 40\t%s\n",
           best, time_of_op(&generate, flat), peer, peer / best, verdict(peer >= 40 * best));
    free(noise);
    op_free(&generate);
    terrain_free(flat);
}

static void make_rubble(void *seed, int x, int y, int count, int32_t *heights) {
    (void)x;
    (void)y;
    for (int i = 0; i < count; i++) {
        heights[i] = (int32_t)(random_next(seed) >> 40);
    }
}

static double time_of_settling(const Terrain *ground, int steps) {
    Op op = op_of(json_pack("{s:s, s:i, s:i}", "op", "settle", "angle", 0, "steps", steps),
                  terrain_grid(ground));
    double time = time_of_op(&op, ground);
    op_free(&op);
    return time;
}

// A step's time is what one more adds, which leaves out reading and writing the tiles.
static void measure_settle(void) {
    Terrain *rubble = flat_world(SETTLE_SIDE);
    uint64_t seed = 1;
    require(terrain_edit(rubble, LAYER_HEIGHT, grid_area(terrain_grid(rubble)), make_rubble, &seed,
                         &error));
    double first = time_of_settling(rubble, 1);
    double step = (time_of_settling(rubble, 1 + SETTLE_STEPS) - first) / SETTLE_STEPS;
    double copy = time_of_memcpy(SETTLE_SIDE);
    printf("A step of settle, 2048x2048, all moving\t%.2f ms (the first, with its tiles: %.0f ms)\t"
           "memcpy: %.2f ms, so %.1f times; at most 6\t%s\n",
           step, first, copy, step / copy, verdict(step <= 6 * copy));
    terrain_free(rubble);
}

static Relief hills(void) {
    Terrain *flat = flat_world(ERODE_SIDE);
    Op generate = op_of(json_pack("{s:s}", "op", "generate"), terrain_grid(flat));
    Relief relief = relief_new(ERODE_SIDE, ERODE_SIDE);
    for (int y = 0; y < ERODE_SIDE; y++) {
        landform_rows(generate.args, terrain_grid(flat), y, y + 1, relief_at(&relief, 0, y));
    }
    relief_add_apron(&relief);
    op_free(&generate);
    terrain_free(flat);
    return relief;
}

static void measure_erode(void) {
    Relief relief = hills();
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        Rain rain = {.seed = round, .force = 1, .step_x = 1, .step_y = 1, .base_level = -INFINITY};
        double start = milliseconds_now();
        require(rain_fall(&rain, &relief, NULL, &error));
        best = fmin(best, milliseconds_now() - start);
    }
    double copy = time_of_memcpy(ERODE_SIDE);
    printf("A shower of erode, %d drops of %d steps, 2049x2049\t%.0f ms\t"
           "memcpy: %.2f ms, so %.0f times; at most 500\t%s\n",
           ERODE_SIDE * ERODE_SIDE / RAIN_SAMPLES_PER_DROP, RAIN_DROP_STEPS, best, copy,
           best / copy, verdict(best <= 500 * copy));
    relief_free(&relief);
}

int main(void) {
    measure_perlin();
    measure_settle();
    measure_erode();
    return 0;
}
