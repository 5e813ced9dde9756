// How long a large dab takes to apply, beside how long its diff takes to encode for the wire.
#include "common/base/memory.h"
#include "common/terrain/samples.h"
#include "proto/frame.h"
#include "tests/bench/bench.h"

enum {
    SIDE = 1025,
    RADIUS = 200,
    ROUNDS = 101,
};

// The most that applying may take, as a multiple of encoding.
#define TARGET 2.0

static Terrain *hills(void) {
    Grid grid;
    require(grid_init(&grid, SIDE, SIDE, 1, 1, &error));
    Terrain *terrain = terrain_new(&grid);
    Op generate = op_of(json_pack("{s:s, s:i}", "op", "generate", "octaves", 8), &grid);
    require(op_apply(&generate, &terrain, NULL, &error));
    op_free(&generate);
    return terrain;
}

// Reading the tiles is left out of the time.
static double time_encoding(const Terrain *before, const Terrain *after, Rect tiles) {
    Buffer frame = {0};
    double total = 0;
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect area = grid_tile_area(terrain_grid(after), x, y);
            int32_t old[TILE_AREA];
            int32_t now[TILE_AREA];
            require(terrain_read(before, LAYER_HEIGHT, area, old, &error) &&
                    terrain_read(after, LAYER_HEIGHT, area, now, &error));
            double start = milliseconds_now();
            frame_put_diff(&frame, (TileAddress){LAYER_HEIGHT, 0, x, y},
                           rect_moved(area, -area.x0, -area.y0), old, now);
            total += milliseconds_now() - start;
        }
    }
    buffer_free(&frame);
    return total;
}

// Each round dabs the untouched ground at another place.
static void measure(const Terrain *ground, const char *name, const char *field, double value) {
    const Grid *grid = terrain_grid(ground);
    double applying[ROUNDS];
    double encoding[ROUNDS];
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        double x = RADIUS + (SIDE - 1 - 2 * RADIUS) * random_fraction(&seed);
        double y = RADIUS + (SIDE - 1 - 2 * RADIUS) * random_fraction(&seed);
        Op op = op_of(json_pack("{s:s, s:[[f, f]], s:i, s:f}", "op", name, "at", x, y, "outer",
                                RADIUS, field, value),
                      grid);
        Terrain *after = terrain_copy(ground);
        double start = milliseconds_now();
        require(op_apply(&op, &after, NULL, &error));
        applying[round] = milliseconds_now() - start;
        encoding[round] =
            time_encoding(ground, after, tiles_covering(op_footprint(&op, grid).writes.samples));
        terrain_free(after);
        op_free(&op);
    }
    double applied = median_time(applying, ROUNDS);
    double encoded = median_time(encoding, ROUNDS);
    printf("Applying a %s dab of radius %d\t%.2f ms\tencoding its diff: %.2f ms; at most twice "
           "that\t%s\n",
           name, RADIUS, applied, encoded, applied <= TARGET * encoded ? "met" : "missed");
}

int main(void) {
    Terrain *ground = hills();
    measure(ground, "raise", "amount", 2);
    measure(ground, "smooth", "strength", 1);
    terrain_free(ground);
    return 0;
}
