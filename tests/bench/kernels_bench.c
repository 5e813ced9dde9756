// The whole-world kernels beside their peers. Each time is the best of a few rounds.
#include "common/ops/landscape/landform.h"
#include "common/ops/landscape/rain.h"
#include "tests/bench/support/ground.h"

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

enum {
    ROUNDS = 5,
    NOISE_SIDE = 4096,
    SETTLE_SIDE = 2048,
    SETTLE_STEPS = 50,
    ERODE_SIDE = 2049,
    LEAST_NOISE_SPEEDUP = 40,
    MOST_SETTLE_COPIES = 6,
    MOST_ERODE_COPIES = 500,
};

static CellText eight_octaves(void) {
    return cell("{'op': 'generate', 'octaves': 8}");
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

static double time_of_perlin(int side, float *noise) {
    Grid grid;
    require(grid_init(&grid, side, side, 1, 1, &error));
    Op generate = op_of(eight_octaves(), &grid);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = milliseconds_now();
        landform_rows(generate.args, &grid, 0, side, noise);
        best = fmin(best, milliseconds_now() - start);
    }
    op_free(&generate);
    return best;
}

static void measure_perlin(void) {
    Terrain *flat = flat_world(NOISE_SIDE, 1);
    float *noise = memory_new(NOISE_SIDE * NOISE_SIDE, sizeof *noise);
    double ours = time_of_perlin(NOISE_SIDE, noise);
    double tenth = time_of_perlin(side_of_tenth(NOISE_SIDE), noise);
    double peer = time_of_stb_perlin(noise);
    print_row((Row){
        .work = cell("Perlin noise, 8 octaves, %dx%d", NOISE_SIDE, NOISE_SIDE),
        .measured = cell("%.1f ms (all of generate: %.0f ms)", ours,
                         time_of_op(eight_octaves(), flat, ROUNDS)),
        .beside = cell("stb_perlin: %.0f ms, %.0f times as long; at least %d", peer, peer / ours,
                       LEAST_NOISE_SPEEDUP),
        .is_met = peer >= LEAST_NOISE_SPEEDUP * ours,
        .growth = growth("time", tenth, ours, "samples"),
    });
    free(noise);
    terrain_free(flat);
}

static void make_rubble(void *seed, int x, int y, int count, int32_t *heights) {
    (void)x;
    (void)y;
    for (int i = 0; i < count; i++) {
        heights[i] = (int32_t)(random_next(seed) >> 40);
    }
}

static CellText settling(int steps) {
    return cell("{'op': 'settle', 'angle': 0, 'steps': %d}", steps);
}

// A step's time is what one more adds, which leaves out reading and writing the tiles.
static double time_of_settle_step(int side, double *first) {
    Terrain *rubble = flat_world(side, 1);
    uint64_t seed = 1;
    require(terrain_edit(rubble, LAYER_HEIGHT, grid_area(terrain_grid(rubble)), make_rubble, &seed,
                         &error));
    *first = time_of_op(settling(1), rubble, ROUNDS);
    double step = (time_of_op(settling(1 + SETTLE_STEPS), rubble, ROUNDS) - *first) / SETTLE_STEPS;
    terrain_free(rubble);
    return step;
}

static void measure_settle(void) {
    double first;
    double tenth = time_of_settle_step(side_of_tenth(SETTLE_SIDE), &first);
    double step = time_of_settle_step(SETTLE_SIDE, &first);
    double copy = time_of_memcpy(SETTLE_SIDE);
    print_row((Row){
        .work = cell("A step of settle, %dx%d, all moving", SETTLE_SIDE, SETTLE_SIDE),
        .measured = cell("%.2f ms (the first, with its tiles: %.0f ms)", step, first),
        .beside = cell("memcpy: %.2f ms, so %.1f times; at most %d", copy, step / copy,
                       MOST_SETTLE_COPIES),
        .is_met = step <= MOST_SETTLE_COPIES * copy,
        .growth = growth("time", tenth, step, "samples"),
    });
}

static Relief hills(int side) {
    Grid grid;
    require(grid_init(&grid, side, side, 1, 1, &error));
    Op generate = op_of(eight_octaves(), &grid);
    Relief relief = relief_new(side, side);
    for (int y = 0; y < side; y++) {
        landform_rows(generate.args, &grid, y, y + 1, relief_at(&relief, 0, y));
    }
    relief_add_apron(&relief);
    op_free(&generate);
    return relief;
}

static double time_of_shower(int side) {
    Relief relief = hills(side);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        Rain rain = {.seed = round, .force = 1, .step_x = 1, .step_y = 1, .base_level = -INFINITY};
        double start = milliseconds_now();
        require(rain_fall(&rain, &relief, NULL, &error));
        best = fmin(best, milliseconds_now() - start);
    }
    relief_free(&relief);
    return best;
}

static void measure_erode(void) {
    double shower = time_of_shower(ERODE_SIDE);
    double copy = time_of_memcpy(ERODE_SIDE);
    print_row((Row){
        .work = cell("A shower of erode, %d drops of %d steps, %dx%d",
                     ERODE_SIDE * ERODE_SIDE / RAIN_SAMPLES_PER_DROP, RAIN_DROP_STEPS, ERODE_SIDE,
                     ERODE_SIDE),
        .measured = cell("%.0f ms", shower),
        .beside = cell("memcpy: %.2f ms, so %.0f times; at most %d", copy, shower / copy,
                       MOST_ERODE_COPIES),
        .is_met = shower <= MOST_ERODE_COPIES * copy,
        .growth =
            growth("time", time_of_shower(side_of_tenth(ERODE_SIDE)), shower, "drops and samples"),
    });
}

int main(void) {
    measure_perlin();
    measure_settle();
    measure_erode();
    return 0;
}
