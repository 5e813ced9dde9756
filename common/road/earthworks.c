#include "common/road/earthworks.h"

#include "common/base/memory.h"
#include "common/ops/road/road.h"
#include "common/road/line.h"
#include "common/road/profile.h"
#include "common/road/setting_out.h"
#include "common/terrain/samples.h"

#include <math.h>

static bool add_tile(Earthworks *works, const Terrain *before, const Terrain *after, Rect tile,
                     Error *error) {
    int32_t old_heights[TILE_AREA];
    int32_t new_heights[TILE_AREA];
    if (!terrain_read(before, LAYER_HEIGHT, tile, old_heights, error) ||
        !terrain_read(after, LAYER_HEIGHT, tile, new_heights, error)) {
        return false;
    }
    const Grid *grid = terrain_grid(before);
    double cell_area = grid->cell_x * grid->cell_y;
    for (int i = 0; i < rect_area(tile); i++) {
        double rise = grid_metres(grid, (double)new_heights[i] - old_heights[i]);
        works->cut += fmax(-rise, 0) * cell_area;
        works->fill += fmax(rise, 0) * cell_area;
        works->deepest_cut = fmax(works->deepest_cut, -rise);
        works->highest_fill = fmax(works->highest_fill, rise);
    }
    return true;
}

static bool compare(const Terrain *before, const Terrain *after, Earthworks *works, Error *error) {
    const Grid *grid = terrain_grid(before);
    Bitset changed = bitset_make(key_limit(grid));
    terrain_differences(before, after, &changed);
    bool is_read = true;
    BITSET_EACH(key, &changed) {
        if (is_read && key >= FIRST_TILE_KEY && key_place(grid, key).layer == LAYER_HEIGHT) {
            is_read = add_tile(works, before, after, key_area(grid, key), error);
        }
    }
    bitset_free(&changed);
    return is_read;
}

static bool find_steepest(const Road *road, const Terrain *built, Earthworks *works, Error *error) {
    Points line = line_copy(&road->path);
    bool is_found = set_out_on_ground(&line, built, error);
    for (int i = 0; is_found && i + 1 < line.count; i++) {
        double slope = profile_steepest_slope(&(Points){&line.items[i], 2});
        if (slope > works->steepest_slope) {
            works->steepest_slope = slope;
            works->steepest_at = line.items[i];
        }
    }
    free(line.items);
    return is_found;
}

bool earthworks_of(const Op *op, const Terrain *terrain, Earthworks *works, Progress *progress,
                   Error *error) {
    *works = (Earthworks){0};
    Terrain *built = terrain_copy(terrain);
    bool is_known = op_apply(op, &built, progress, error) &&
                    compare(terrain, built, works, error) &&
                    find_steepest(op->args, built, works, error);
    terrain_free(built);
    return is_known;
}
