#include "tests/fuzz/support/fuzz.h"

#include "common/base/memory.h"
#include "common/terrain/samples.h"

#include <math.h>
#include <string.h>

char *fuzz_text(const uint8_t *data, size_t size) {
    return memcpy(memory_new(size + 1, 1), data, size);
}

Terrain *fuzz_landscape(void) {
    enum {
        WIDTH = 70,
        HEIGHT = 45,
    };
    Error error;
    Grid grid;
    grid_init(&grid, WIDTH, HEIGHT, 4, 4, &error);
    int32_t heights[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            heights[y][x] = grid_sample(&grid, 5 * sin(x / 11.0) + 3 * cos(y / 9.0));
        }
    }
    heights[3][5] = SAMPLE_VOID;
    Terrain *terrain = terrain_new(&grid);
    terrain_write(terrain, LAYER_HEIGHT, grid_area(&grid), heights[0], &error);
    terrain_set_setting(terrain, SETTING_WATER, grid_sample(&grid, -6));
    return terrain;
}

bool fuzz_is_within_bounds(const Terrain *terrain) {
    const Grid *grid = terrain_grid(terrain);
    HeightStats heights = terrain_height_stats(terrain);
    return !(heights.min < grid_metres(grid, terrain_setting(terrain, SETTING_FLOOR)) ||
             heights.max > grid_metres(grid, terrain_setting(terrain, SETTING_CEILING)));
}
