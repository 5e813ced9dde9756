#include "common/ops/underfoot/refill.h"

#include "common/base/angle.h"
#include "common/ops/trodden.h"
#include "common/ops/underfoot/plot.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"

#include <math.h>

// How far a print may reach beyond a floor, in metres of the floor.
#define OVERHANG 0.35

// What would be left below these is taken too, so that refilling comes to an end.
#define FAINTEST_DEPTH 0.05 // cells
#define FAINTEST_PACKING 8

// A wipe has all but the first.
static const Param params[] = {
    {PARAM(Refill, share, PARAM_NUMBER), .min = 0, .max = 1, .fallback = FLOOR_REFILL_SHARE,
     .help = "How much of each print to take back"},
    {PARAM(Refill, centre, PARAM_PAIR), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .fallback = NAN, .help = "Of a rectangle; by default, the whole world"},
    {PARAM(Refill, size, PARAM_SCALE), .unit = "m", .min = GRID_MIN_CELL, .max = MAX_COORDINATE,
     .fallback = NAN, .help = "Its width and its length"},
    {PARAM(Refill, heading, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .help = "Of its length, clockwise from north"},
    {0},
};

Refill floor_refill(const Floor *floor, double share) {
    return (Refill){
        .centre = {floor->x, floor->y},
        .size = {((double)floor->columns * floor->tile + 2 * OVERHANG) * floor->scale,
                 ((double)floor->rows * floor->tile + 2 * OVERHANG) * floor->scale},
        .heading = floor->heading,
        .share = share,
    };
}

static bool check(const void *args, const Grid *grid, Error *error) {
    (void)grid;
    const Refill *refill = args;
    return !isnan(refill->centre[0]) == !isnan(refill->size[0]) ||
           fail(error, ERROR_INVALID,
                "give both 'centre' and 'size', or neither for the whole world");
}

typedef struct {
    double x, y, sine, cosine;
    double half_width, half_length;
} Oblong;

static Oblong oblong_of(const Refill *refill) {
    if (isnan(refill->centre[0])) {
        return (Oblong){.cosine = 1, .half_width = MAX_COORDINATE, .half_length = MAX_COORDINATE};
    }
    return (Oblong){.x = refill->centre[0],
                    .y = refill->centre[1],
                    .sine = sine_of_degrees(refill->heading),
                    .cosine = cosine_of_degrees(refill->heading),
                    .half_width = refill->size[0] / 2,
                    .half_length = refill->size[1] / 2};
}

static bool oblong_holds(const Oblong *oblong, double x, double y) {
    double east = x - oblong->x;
    double south = y - oblong->y;
    return fabs(east * oblong->cosine + south * oblong->sine) <= oblong->half_width &&
           fabs(south * oblong->cosine - east * oblong->sine) <= oblong->half_length;
}

static Rect area_of(const Refill *refill, const Grid *grid) {
    Oblong oblong = oblong_of(refill);
    double east = fabs(oblong.half_width * oblong.cosine) + fabs(oblong.half_length * oblong.sine);
    double south = fabs(oblong.half_width * oblong.sine) + fabs(oblong.half_length * oblong.cosine);
    return grid_samples_within(grid, oblong.x - east, oblong.y - south, oblong.x + east,
                               oblong.y + south);
}

static Footprint footprint(const void *args, const Grid *grid) {
    return (Footprint){.writes = {.samples = area_of(args, grid), .layers = PLOT_LAYERS}};
}

static bool reaches(const void *args, double x, double y) {
    Oblong oblong = oblong_of(args);
    return oblong_holds(&oblong, x, y);
}

static int32_t what_is_left(int32_t amount, double share, double faintest) {
    double left = amount * (1 - share);
    return fabs(left) < faintest && share > 0 ? 0 : (int32_t)left;
}

// `part` lies within one tile.
static bool refill_part(const Refill *refill, Rect part, Terrain *terrain, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    int32_t heights[TILE_AREA];
    int32_t paint[TILE_AREA];
    int32_t trodden[TILE_AREA];
    if (!terrain_read(terrain, LAYER_HEIGHT, part, heights, error) ||
        !terrain_read(terrain, LAYER_PAINT_B, part, paint, error) ||
        !terrain_read(terrain, LAYER_TRODDEN, part, trodden, error)) {
        return false;
    }
    Oblong oblong = oblong_of(refill);
    double faintest = FAINTEST_DEPTH * grid_smaller_cell(grid) * grid_steps_per_metre(grid);
    for (int y = part.y0, i = 0; y < part.y1; y++) {
        for (int x = part.x0; x < part.x1; x++, i++) {
            if (oblong_holds(&oblong, x * grid->cell_x, y * grid->cell_y)) {
                int32_t left = what_is_left(trodden[i], refill->share, faintest);
                int packing = what_is_left(packing_of(paint[i]), refill->share, FAINTEST_PACKING);
                heights[i] = height_without(heights[i], trodden[i] - left);
                paint[i] = with_packing(paint[i], packing);
                trodden[i] = left;
            }
        }
    }
    return terrain_write(terrain, LAYER_HEIGHT, part, heights, error) &&
           terrain_write(terrain, LAYER_PAINT_B, part, paint, error) &&
           terrain_write(terrain, LAYER_TRODDEN, part, trodden, error);
}

// Without loading anything. Packing is the top byte, so it shows in a tile's extremes.
static bool is_untouched(const Terrain *terrain, int tile_x, int tile_y) {
    const TileSummary *paint = &terrain_tile(terrain, LAYER_PAINT_B, tile_x, tile_y)->summary;
    return terrain_is_blank(terrain, LAYER_TRODDEN,
                            grid_tile_area(terrain_grid(terrain), tile_x, tile_y)) &&
           paint->voids == 0 && packing_of(paint->min) == 0 && packing_of(paint->max) == 0;
}

static bool refill_kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Rect area = area_of(args, grid);
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect part = rect_intersection(area, grid_tile_area(grid, x, y));
            if (!is_untouched(terrain, x, y) &&
                !(progress_check(progress, error) && refill_part(args, part, terrain, error))) {
                return false;
            }
        }
    }
    return true;
}

static bool wipe_kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    Refill all = *(const Refill *)args;
    all.share = 1;
    return refill_kernel(&all, terrain, progress, error);
}

const OpType op_wipe = {
    .name = "wipe",
    .version = 1,
    .summary = "Removes footprints, and keeps what was sculpted and painted",
    .params = params + 1,
    .args_size = sizeof(Refill),
    .check = check,
    .footprint = footprint,
    .reaches = reaches,
    .kernel = wipe_kernel,
};

const OpType op_refill = {
    .name = "refill",
    .version = 1,
    .summary = "Fills footprints in by a share, as falling snow would",
    .params = params,
    .args_size = sizeof(Refill),
    .check = check,
    .footprint = footprint,
    .reaches = reaches,
    .kernel = refill_kernel,
};
