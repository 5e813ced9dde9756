#include "common/layout/survey.h"

#include "common/base/angle.h"
#include "common/terrain/samples.h"

#include <math.h>

// Ground nearer than this to the water's level is shore. Metres.
#define FREEBOARD 0.3

// This is where layouts spend most time, so a cell within one tile is read straight from that.
static bool read_cell(Site *site, int column, int row, int32_t corners[4]) {
    int x = column % TILE_SIDE;
    int y = row % TILE_SIDE;
    if (x == TILE_SIDE - 1 || y == TILE_SIDE - 1) {
        Rect cell = {column, row, column + 2, row + 2};
        return terrain_read(site->terrain, LAYER_HEIGHT, cell, corners, &site->error);
    }
    Tile *tile = terrain_tile(site->terrain, LAYER_HEIGHT, column / TILE_SIDE, row / TILE_SIDE);
    int32_t value;
    const int32_t *samples = NULL;
    if (!tile_is_constant(tile, &value) && !(samples = tile_samples(tile, NULL, &site->error))) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        corners[i] = samples ? samples[(y + i / 2) * tile->width + x + i % 2] : value;
    }
    return true;
}

Ground survey_ground(Site *site, double x, double y) {
    const Grid *grid = site->grid;
    x /= grid->cell_x;
    y /= grid->cell_y;
    if (!(x >= 0 && y >= 0 && x <= grid->width - 1 && y <= grid->height - 1)) {
        return (Ground){NAN, NAN};
    }
    int column = int_min((int)x, grid->width - 2);
    int row = int_min((int)y, grid->height - 2);
    int32_t corners[4];
    if (!site_is_sound(site) || !read_cell(site, column, row, corners)) {
        return (Ground){NAN, NAN};
    }
    double metres_per_step = grid_metres(grid, 1);
    double heights[4];
    for (int i = 0; i < 4; i++) {
        heights[i] = corners[i] == SAMPLE_VOID ? NAN : corners[i] * metres_per_step;
    }
    double across = x - column;
    double down = y - row;
    double north = heights[0] + (heights[1] - heights[0]) * across;
    double south = heights[2] + (heights[3] - heights[2]) * across;
    double eastward =
        ((heights[1] - heights[0]) * (1 - down) + (heights[3] - heights[2]) * down) / grid->cell_x;
    double southward = (south - north) / grid->cell_y;
    return (Ground){north + (south - north) * down,
                    sqrt(eastward * eastward + southward * southward)};
}

double survey_water(const Site *site) {
    int32_t level = terrain_setting(site->terrain, SETTING_WATER);
    return level == SAMPLE_VOID ? -INFINITY : grid_metres(site->grid, level);
}

bool survey_is_firm(Site *site, Point at, double reach, double max_slope) {
    static const double around[9][2] = {{0, 0},        {1, 0},        {-1, 0},
                                        {0, 1},        {0, -1},       {0.71, 0.71},
                                        {-0.71, 0.71}, {0.71, -0.71}, {-0.71, -0.71}};
    double shore = survey_water(site) + FREEBOARD;
    for (int i = 0; i < (reach > 0 ? 9 : 1); i++) {
        Ground ground =
            survey_ground(site, at.x + reach * around[i][0], at.y + reach * around[i][1]);
        if (!(ground.height >= shore && ground.slope <= max_slope)) {
            return false;
        }
    }
    return true;
}

double slope_of_degrees(double degrees) {
    return degrees < 90 ? sine_of_degrees(degrees) / cosine_of_degrees(degrees) : INFINITY;
}
