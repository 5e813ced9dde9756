#include "server/jobs/preview.h"

#include "common/terrain/samples.h"
#include "proto/terrain_json.h"
#include "server/formats/geo/crs.h"

#include <math.h>

enum {
    PICTURE_SIDE = 320,  // samples along the longer side
    PICTURE_TOP = 65535, // the level of the highest ground
};

static int picture_side(const Grid *grid, double length) {
    return int_max((int)lround(PICTURE_SIDE * length / grid_longer_side(grid)), GRID_MIN_SIDE);
}

// With square cells, as near as may be. Their size does not matter, and the step stays the same.
static Terrain *shrink(const Terrain *terrain, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Grid small = *grid;
    small.width = picture_side(grid, (grid->width - 1) * grid->cell_x);
    small.height = picture_side(grid, (grid->height - 1) * grid->cell_y);
    return terrain_resample_onto(terrain, axis_end_to_end(grid->width, small.width),
                                 axis_end_to_end(grid->height, small.height), &small, NULL, error);
}

static json_t *levels_of(const Terrain *small, HeightStats range, Error *error) {
    const Grid *grid = terrain_grid(small);
    double levels_per_metre = range.max > range.min ? PICTURE_TOP / (range.max - range.min) : 0;
    json_t *levels = json_array();
    for (int y = 0; y < grid->height; y++) {
        int32_t row[PICTURE_SIDE];
        if (!terrain_read(small, LAYER_HEIGHT, (Rect){0, y, grid->width, y + 1}, row, error)) {
            json_decref(levels);
            return NULL;
        }
        for (int x = 0; x < grid->width; x++) {
            double level = (grid_metres(grid, row[x]) - range.min) * levels_per_metre;
            json_array_append_new(levels, row[x] == SAMPLE_VOID
                                              ? json_null()
                                              : json_integer(lround(clamp(level, 0, PICTURE_TOP))));
        }
    }
    return levels;
}

// {min, max, picture}
static json_t *describe_heights(const Terrain *terrain, Error *error) {
    HeightStats stats = terrain_height_stats(terrain);
    Terrain *small = shrink(terrain, error);
    json_t *levels = small ? levels_of(small, stats, error) : NULL;
    json_t *heights = NULL;
    if (levels) {
        const Grid *grid = terrain_grid(small);
        heights = json_pack("{s:o, s:o, s:{s:i, s:i, s:o}}", "min", json_from_double(stats.min),
                            "max", json_from_double(stats.max), "picture", "width", grid->width,
                            "height", grid->height, "levels", levels);
    }
    terrain_free(small);
    return heights;
}

json_t *preview_describe(const Terrain *terrain, const Notes *notes, Error *error) {
    json_t *preview = describe_heights(terrain, error);
    if (!preview) {
        return NULL;
    }
    const Grid *grid = terrain_grid(terrain);
    json_put_grid(preview, grid);
    json_object_update_new(
        preview, json_pack("{s:s, s:[i, i], s:I, s:o, s:b}", "format", notes->format, "file_size",
                           notes->file_size[0], notes->file_size[1], "nodata_cells",
                           (json_int_t)terrain_height_stats(terrain).voids, "epsg",
                           grid->place.epsg ? json_integer(grid->place.epsg) : json_null(),
                           "is_on_earth", grid_is_on_earth(grid)));
    return preview;
}

bool preview_add_placement(json_t *preview, const Placement *placement, const Grid *world,
                           Error *error) {
    json_t *about = describe_heights(placement->patch, error);
    if (about) {
        json_object_set_new(about, "area", json_from_area(world, placement->area));
        json_object_set_new(preview, "placement", about);
    }
    return about != NULL;
}
