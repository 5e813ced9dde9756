#include "common/ops/parts/brush.h"
#include "common/ops/parts/falloff.h"
#include "common/ops/parts/segment.h"
#include "common/terrain/samples.h"

#include <math.h>

typedef struct {
    Point from, to;
    double inner, outer;
    double strength;
} Ramp;

static const Param params[] = {
    {PARAM(Ramp, from, PARAM_POINT), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true, .help = "One end of the ramp, with its height"},
    {PARAM(Ramp, to, PARAM_POINT), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true, .help = "The other end"},
    RADIUS_PARAMS(Ramp),
    {PARAM(Ramp, strength, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 1,
     .help = "Share of the way to the ramp that the ground goes"},
    {0},
};

static Rect area_of(const Ramp *ramp, const Grid *grid) {
    return grid_samples_within(grid, fmin(ramp->from.x, ramp->to.x) - ramp->outer,
                               fmin(ramp->from.y, ramp->to.y) - ramp->outer,
                               fmax(ramp->from.x, ramp->to.x) + ramp->outer,
                               fmax(ramp->from.y, ramp->to.y) + ramp->outer);
}

// As wide as the largest dab, and of any length.
static bool check(const void *args, const Grid *grid, Error *error) {
    const Ramp *ramp = args;
    if (fmax(fabs(ramp->from.z), fabs(ramp->to.z)) > MAX_HEIGHT) {
        return fail(error, ERROR_INVALID,
                    "the heights of 'from' and 'to' must be within %.0f m of zero", MAX_HEIGHT);
    }
    Point middle = {(grid->width - 1) * grid->cell_x / 2, (grid->height - 1) * grid->cell_y / 2, 1};
    Brush as_dab = {.at = {&middle, 1}, .inner = ramp->inner, .outer = ramp->outer};
    return brush_check(&as_dab, grid, error);
}

static Footprint footprint(const void *args, const Grid *grid) {
    return (Footprint){.writes = region_of_samples(LAYER_HEIGHT, area_of(args, grid))};
}

typedef struct {
    Segment segment; // z is in steps
    double cell_x, cell_y;
    Falloff falloff;
    double strength;
} Line;

VECTORISED static void ramp_run(void *context, int x, int y, int count, int32_t *heights) {
    Line line = *(const Line *)context;
    for (int i = 0; i < count; i++) {
        Nearest nearest = segment_nearest(&line.segment, (x + i) * line.cell_x, y * line.cell_y);
        double share = falloff_weight(line.falloff, (float)nearest.distance) * line.strength;
        heights[i] = height_moved(heights[i], share * (round_even(nearest.height) - heights[i]));
    }
}

static Line line_of(const Ramp *ramp, const Grid *grid) {
    double steps_per_metre = grid_steps_per_metre(grid);
    Segment segment = segment_between(ramp->from, ramp->to);
    segment.from.z *= steps_per_metre;
    segment.span.z *= steps_per_metre;
    return (Line){
        .segment = segment,
        .cell_x = grid->cell_x,
        .cell_y = grid->cell_y,
        .falloff = falloff_between(ramp->inner, ramp->outer),
        .strength = ramp->strength,
    };
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Line line = line_of(args, grid);
    Rect area = area_of(args, grid);
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        if (!progress_report(progress, (double)(y - tiles.y0) / rect_height(tiles), error)) {
            return false;
        }
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect part = rect_intersection(area, grid_tile_area(grid, x, y));
            if (segment_may_reach(&line.segment, line.falloff.outer, grid, part) &&
                !terrain_edit(terrain, LAYER_HEIGHT, part, ramp_run, &line, error)) {
                return false;
            }
        }
    }
    return true;
}

const OpType op_ramp = {
    .name = "ramp",
    .version = 1,
    .summary = "Lays an even slope between two points",
    .params = params,
    .args_size = sizeof(Ramp),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
