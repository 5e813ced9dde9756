#include "common/terrain/grid.h"

#include <inttypes.h>
#include <math.h>

static bool is_valid_side(int64_t side) {
    return side >= GRID_MIN_SIDE && side <= GRID_MAX_SIDE;
}

static bool is_valid_cell(double cell) {
    return cell >= GRID_MIN_CELL && cell <= GRID_MAX_CELL;
}

static int step_bits_for(double cell) {
    if (cell >= 4) {
        return 10;
    }
    return cell >= 0.25 ? 12 : 16;
}

bool grid_init(Grid *grid, int64_t width, int64_t height, double cell_x, double cell_y,
               Error *error) {
    if (!is_valid_side(width) || !is_valid_side(height)) {
        return fail(error, ERROR_INVALID,
                    "a world has %d to %d samples a side, not %" PRId64 "x%" PRId64, GRID_MIN_SIDE,
                    GRID_MAX_SIDE, width, height);
    }
    if (!is_valid_cell(cell_x) || !is_valid_cell(cell_y)) {
        return fail(error, ERROR_INVALID, "a cell is %g to %g m a side, not %g by %g",
                    GRID_MIN_CELL, GRID_MAX_CELL, cell_x, cell_y);
    }
    *grid = (Grid){
        .width = (int)width,
        .height = (int)height,
        .cell_x = cell_x,
        .cell_y = cell_y,
        .step_bits = step_bits_for(fmin(cell_x, cell_y)),
    };
    return true;
}

double grid_height_limit(const Grid *grid) {
    return fmin(floor(grid_metres(grid, INT32_MAX - 1)), MAX_HEIGHT);
}

double grid_longer_side(const Grid *grid) {
    return fmax((grid->width - 1) * grid->cell_x, (grid->height - 1) * grid->cell_y);
}

Rect grid_samples_within(const Grid *grid, double west, double north, double east, double south) {
    Rect box = {
        .x0 = (int)clamp(ceil(west / grid->cell_x), 0, grid->width),
        .y0 = (int)clamp(ceil(north / grid->cell_y), 0, grid->height),
        .x1 = (int)clamp(floor(east / grid->cell_x) + 1, 0, grid->width),
        .y1 = (int)clamp(floor(south / grid->cell_y) + 1, 0, grid->height),
    };
    return rect_is_empty(box) ? (Rect){0} : box;
}

Rect tiles_covering(Rect samples) {
    if (rect_is_empty(samples)) {
        return (Rect){0};
    }
    return samples_around_at_level(samples, TILE_BITS);
}

Rect grid_tile_area(const Grid *grid, int tile_x, int tile_y) {
    int x = tile_x * TILE_SIDE;
    int y = tile_y * TILE_SIDE;
    return (Rect){x, y, int_min(x + TILE_SIDE, grid->width), int_min(y + TILE_SIDE, grid->height)};
}

Grid grid_at_level(const Grid *grid, int level) {
    Grid coarse = *grid;
    coarse.width = ((grid->width - 1) >> level) + 1;
    coarse.height = ((grid->height - 1) >> level) + 1;
    coarse.cell_x *= 1 << level;
    coarse.cell_y *= 1 << level;
    coarse.place.dx *= 1 << level;
    coarse.place.dy *= 1 << level;
    return coarse;
}

Rect samples_at_level(Rect area, int level) {
    int up = (1 << level) - 1;
    return (Rect){(area.x0 + up) >> level, (area.y0 + up) >> level, (area.x1 + up) >> level,
                  (area.y1 + up) >> level};
}

Rect samples_around_at_level(Rect area, int level) {
    return (Rect){area.x0 >> level, area.y0 >> level, ((area.x1 - 1) >> level) + 1,
                  ((area.y1 - 1) >> level) + 1};
}

int grid_level_count(const Grid *grid) {
    int last_index = int_max(grid->width, grid->height) - 1;
    int count = 1;
    while (last_index >> (count - 1) >= TILE_SIDE) {
        count++;
    }
    return count;
}
