#include "common/road/setting_out.h"

#include "common/road/line.h"
#include "common/route/stop.h"
#include "common/terrain/samples.h"

#include <math.h>
#include <stdlib.h>

// To the fewest decimals, but no fewer than none, whose last is worth `unit` or less.
static double rounded(double value, double unit) {
    double per_metre = pow(10, fmax(0, ceil(-log10(unit))));
    return round(value * per_metre) / per_metre;
}

static bool check_point(Point point, const Terrain *terrain, Error *error) {
    Stop stop = {.name = "a point"};
    if (!stop_snap(&stop, terrain_grid(terrain), point.x, point.y, error)) {
        return false;
    }
    int32_t sample;
    return terrain_read_one(terrain, LAYER_HEIGHT, stop.cell.x, stop.cell.y, &sample, error) &&
           (sample != SAMPLE_VOID ||
            fail(error, ERROR_INVALID, "a point, %.10g,%.10g, is on a void", point.x, point.y));
}

bool set_out_check_points(const Points *points, const Terrain *terrain, Error *error) {
    for (int i = 0; i < points->count; i++) {
        if (!check_point(points->items[i], terrain, error)) {
            return false;
        }
    }
    return true;
}

bool set_out_check_length(const Points *line, const Grid *grid, Error *error) {
    return line_length(line) >= grid_smaller_cell(grid) / 2 ||
           fail(error, ERROR_INVALID, "it needs two or more points, at least half a cell apart");
}

// Between the four samples round it, leaving out those that are void.
static bool find_height(Point *point, const Terrain *terrain, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    int column = int_min((int)(point->x / grid->cell_x), grid->width - 2);
    int row = int_min((int)(point->y / grid->cell_y), grid->height - 2);
    int32_t corners[4];
    if (!terrain_read(terrain, LAYER_HEIGHT, (Rect){column, row, column + 2, row + 2}, corners,
                      error)) {
        return false;
    }
    double east = clamp(point->x / grid->cell_x - column, 0, 1);
    double south = clamp(point->y / grid->cell_y - row, 0, 1);
    double sum = 0;
    double total_weight = 0;
    for (int i = 0; i < 4; i++) {
        double weight = (i % 2 ? east : 1 - east) * (i / 2 ? south : 1 - south);
        if (corners[i] != SAMPLE_VOID) {
            sum += weight * corners[i];
            total_weight += weight;
        }
    }
    if (total_weight == 0) {
        return fail(error, ERROR_INVALID, "it would cross a void at %.10g,%.10g", point->x,
                    point->y);
    }
    point->z = grid_metres(grid, sum / total_weight);
    return true;
}

bool set_out_on_ground(Points *line, const Terrain *terrain, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    double unit = grid_smaller_cell(grid) / 100;
    for (int i = 0; i < line->count; i++) {
        Point *point = &line->items[i];
        point->x = rounded(clamp(point->x, 0, (grid->width - 1) * grid->cell_x), unit);
        point->y = rounded(clamp(point->y, 0, (grid->height - 1) * grid->cell_y), unit);
    }
    Points distinct = line_distinct(line);
    free(line->items);
    *line = distinct;
    bool is_on_ground = set_out_check_length(line, grid, error);
    for (int i = 0; is_on_ground && i < line->count; i++) {
        is_on_ground = find_height(&line->items[i], terrain, error);
    }
    return is_on_ground;
}

void set_out_round_heights(Points *line, const Grid *grid) {
    for (int i = 0; i < line->count; i++) {
        line->items[i].z =
            rounded(line->items[i].z, SETTING_OUT_SLACK * grid_smaller_cell(grid) / 2);
    }
}
