#include "common/ops/underfoot/footstep.h"

#include "common/ops/parts/coat.h"
#include "common/ops/underfoot/press.h"
#include "common/terrain/floor.h"

#include <math.h>

// Along a sole.
#define FEWEST_CELLS 8
#define MOST_CELLS 1024

// Beyond this multiple of the usual force, a foot sinks no farther.
#define HEAVIEST 4

// Of the samples under all of a step's prints.
#define MOST_SAMPLES (1 << 25)

const char *const side_names[] = {"either", "left", "right", NULL};

static const Param params[] = {
    {PARAM(Footstep, at, PARAM_DABS), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true, .most = 256,
     .help = "Middle of the sole, with an optional share of the force"},
    {PARAM(Footstep, heading, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .help = "Where the toe points, clockwise from north"},
    {PARAM(Footstep, length, PARAM_NUMBER), .unit = "m", .min = 0.05, .max = 1, .fallback = 0.27,
     .help = "Of the sole, at life size"},
    {PARAM(Footstep, force, PARAM_NUMBER), .unit = "N", .min = 0, .max = 20000,
     .fallback = USUAL_FORCE, .help = "At its peak; sets the depth"},
    {PARAM(Footstep, velocity, PARAM_PAIR), .unit = "m/s", .min = -20, .max = 20,
     .help = "East and south, at life size; throws the mound that way"},
    {PARAM(Footstep, side, PARAM_CHOICE), .choices = side_names, .help = "Which foot"},
    {PARAM(Footstep, scale, PARAM_NUMBER), .min = FLOOR_LEAST_SCALE, .max = FLOOR_MOST_SCALE,
     .fallback = 1, .help = "Of the walker: multiplies the print, depth and all"},
    {0},
};

bool footstep_shows(double length, double scale, const Grid *grid) {
    return length * scale >= FEWEST_CELLS * grid_larger_cell(grid);
}

static double cells_along(const Footstep *step, const Grid *grid) {
    return step->length * step->scale / grid_smaller_cell(grid);
}

static Rect area_of(const Footstep *step, int print, const Grid *grid) {
    Shoe shoe = shoe_of(step, step->at.items[print], grid);
    return shoe_area(&shoe);
}

static bool check(const void *args, const Grid *grid, Error *error) {
    const Footstep *step = args;
    if (cells_along(step, grid) > MOST_CELLS) {
        return fail(error, ERROR_INVALID,
                    "'length' times 'scale' must be at most %g m in this world: %d cells",
                    MOST_CELLS * grid_smaller_cell(grid), MOST_CELLS);
    }
    int64_t samples = 0;
    for (int i = 0; i < step->at.count; i++) {
        samples += rect_area(area_of(step, i, grid));
    }
    return samples <= MOST_SAMPLES ||
           fail(error, ERROR_INVALID,
                "'at' has too many prints of this size for one step: split it into several");
}

static Footprint footprint(const void *args, const Grid *grid) {
    const Footstep *step = args;
    Rect area = {0};
    for (int i = 0; i < step->at.count; i++) {
        area = rect_union(area, area_of(step, i, grid));
    }
    return (Footprint){.reads = {.samples = area, .layers = PAINT_LAYERS},
                       .writes = {.samples = area, .layers = PLOT_LAYERS}};
}

static bool reaches(const void *args, double x, double y) {
    const Footstep *step = args;
    bool is_near = false;
    for (int i = 0; i < step->at.count; i++) {
        Point centre = step->at.items[i];
        is_near |= hypot(centre.x - x, centre.y - y) <= 0.6 * step->length * step->scale;
    }
    return is_near;
}

static bool tread(const Footstep *step, Point centre, Terrain *terrain, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Shoe shoe = shoe_of(step, centre, grid);
    Rect area = shoe_area(&shoe);
    Load load = {.weight = (float)fmin(step->force * centre.z / USUAL_FORCE, HEAVIEST),
                 .per_metre = (float)(step->scale * grid_steps_per_metre(grid))};
    if (rect_is_empty(area) || load.weight == 0) {
        return true;
    }
    Plot plot;
    bool is_done = plot_read(&plot, terrain, area, error);
    Imprint imprint = shoe_imprint(&shoe, area, plot.room);
    if (is_done && press(&plot, &imprint, load)) {
        plot_settle(&plot, grid, (int)clamp(cells_along(step, grid) / 9, 4, 64));
        is_done = plot_write(&plot, terrain, error);
    }
    plot_free(&plot);
    return is_done;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Footstep *step = args;
    for (int i = 0; i < step->at.count; i++) {
        if (!progress_check(progress, error) || !tread(step, step->at.items[i], terrain, error)) {
            return false;
        }
    }
    return true;
}

const OpType op_footstep = {
    .name = "footstep",
    .version = 1,
    .summary = "Presses a shoe into the material that lies there",
    .params = params,
    .args_size = sizeof(Footstep),
    .check = check,
    .footprint = footprint,
    .reaches = reaches,
    .kernel = kernel,
};
