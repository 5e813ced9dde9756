#include "common/ops/road/road.h"

#include "common/ops/parts/coat.h"
#include "common/ops/road/roadworks.h"

#include <math.h>

// Bounds the time for which one step holds the world: samples weighed, over all pieces of the path.
#define MAX_WORK 0x1p31

static const Param params[] = {
    {PARAM(Road, path, PARAM_PATH), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true, .most = ROAD_MAX_POINTS, .help = "The centre line, with its heights"},
    {PARAM(Road, width, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL, .max = ROAD_MAX_WIDTH,
     .required = true, .help = "Of the bed, which takes the path's height"},
    {PARAM(Road, shoulder, PARAM_NUMBER), .unit = "m", .min = 0, .max = ROAD_MAX_WIDTH,
     .help = "How far to each side of the bed it blends into the ground"},
    {PARAM(Road, depth, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .help = "Hollows the bed's middle, as for a river; negative gives a camber"},
    {PARAM(Road, cut_only, PARAM_FLAG), .help = "Never raises the ground"},
    {PARAM(Road, material, PARAM_CHOICE), .choices = material_names, .fallback = -1,
     .help = "What to cover the bed with"},
    {0},
};

int road_piece_count(const Road *road) {
    return int_max(road->path.count - 1, 1);
}

Segment road_piece(const Road *road, int index) {
    const Points *path = &road->path;
    return segment_between(path->items[index], path->items[int_min(index + 1, path->count - 1)]);
}

double road_paint_fade(const Grid *grid) {
    return grid_larger_cell(grid);
}

double road_reach(const Road *road, const Grid *grid) {
    return road->width / 2 + fmax(road->shoulder, road_paint_fade(grid) / 2);
}

Rect road_piece_area(const Road *road, int index, const Grid *grid) {
    Segment piece = road_piece(road, index);
    Point from = piece.from;
    Point span = piece.span;
    double reach = road_reach(road, grid);
    return grid_samples_within(grid, from.x + fmin(span.x, 0) - reach,
                               from.y + fmin(span.y, 0) - reach, from.x + fmax(span.x, 0) + reach,
                               from.y + fmax(span.y, 0) + reach);
}

static bool check(const void *args, const Grid *grid, Error *error) {
    const Road *road = args;
    for (int i = 0; i < road->path.count; i++) {
        if (fabs(road->path.items[i].z) > MAX_HEIGHT) {
            return fail(error, ERROR_INVALID, "the heights of 'path' must be within %.0f m of zero",
                        MAX_HEIGHT);
        }
    }
    double work = 0;
    for (int i = 0; i < road_piece_count(road); i++) {
        work += (double)rect_area(road_piece_area(road, i, grid));
    }
    return work <= MAX_WORK || fail(error, ERROR_INVALID,
                                    "'path' is too much for one step at this width and shoulder: "
                                    "split it, or make it narrower");
}

Rect road_area(const Road *road, const Grid *grid) {
    Rect area = {0};
    for (int i = 0; i < road_piece_count(road); i++) {
        area = rect_union(area, road_piece_area(road, i, grid));
    }
    return area;
}

static Footprint footprint(const void *args, const Grid *grid) {
    const Road *road = args;
    Region writes = region_of_samples(LAYER_HEIGHT, road_area(road, grid));
    writes.layers |= road->material < 0 ? 0 : PAINT_LAYERS;
    return (Footprint){.writes = writes};
}

static bool reaches(const void *args, double x, double y) {
    const Road *road = args;
    for (int i = 0; i < road_piece_count(road); i++) {
        Segment piece = road_piece(road, i);
        if (segment_nearest(&piece, x, y).distance <= road->width / 2 + road->shoulder) {
            return true;
        }
    }
    return false;
}

const OpType op_road = {
    .name = "road",
    .version = 1,
    .summary = "Cuts and fills a road or a river bed along a path",
    .params = params,
    .args_size = sizeof(Road),
    .check = check,
    .footprint = footprint,
    .reaches = reaches,
    .kernel = roadworks_build,
};
