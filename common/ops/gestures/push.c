#include "common/base/memory.h"
#include "common/ops/gestures/sand.h"

#include <math.h>

// The capsule's shadow, cut across its length into slices about one cell thick.
typedef struct {
    const Capsule *path;
    double length;
    int count;
    double *values;
} Slices;

static double *slice_at(const Slices *slices, double x, double y) {
    double from_back = capsule_offset(slices->path, x, y).along + slices->path->radius;
    double index = floor(slices->count * from_back / slices->length);
    return &slices->values[(int)clamp(index, 0, slices->count - 1)];
}

// Each slice's sand is spread evenly over those after it, and the last keeps its own. A semicircle
// then tapers the two ends.
static void spread_forward(const Slices *slices) {
    double from_behind = 0;
    for (int i = 0; i < slices->count; i++) {
        double own = slices->values[i];
        int ahead = slices->count - 1 - i;
        double off_centre = 2 * (i + 0.5) / slices->count - 1;
        slices->values[i] = (from_behind + (ahead ? 0 : own)) * sqrt(1 - off_centre * off_centre);
        from_behind += ahead ? own / ahead : 0;
    }
}

static void place_ahead(const Capsule *path, const Sand *sand) {
    const Grid *grid = sand->grid;
    double cells_per_metre = capsule_run_in_cells(path, grid) / capsule_run(path);
    Slices slices = {.path = path, .length = capsule_run(path) + 2 * path->radius};
    slices.count = (int)round_even(slices.length * cells_per_metre);
    slices.values = memory_new(slices.count, sizeof *slices.values);
    Rect area = capsule_area(path, grid);
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            *slice_at(&slices, x * grid->cell_x, y * grid->cell_y) +=
                sand->dug[rect_index(sand->area, x, y)];
        }
    }
    spread_forward(&slices);
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            Chord chord = capsule_chord(path, x * grid->cell_x, y * grid->cell_y);
            sand->weights[rect_index(sand->area, x, y)] =
                *slice_at(&slices, x * grid->cell_x, y * grid->cell_y) * (chord.top - chord.bottom);
        }
    }
    free(slices.values);
}

// The rim rises steeply from the sphere's edge, and runs out gently.
static void place_in_a_rim(const Capsule *path, const Sand *sand) {
    const Grid *grid = sand->grid;
    double width = sand_reach(path, grid) - path->radius;
    for (int y = sand->area.y0; y < sand->area.y1; y++) {
        for (int x = sand->area.x0; x < sand->area.x1; x++) {
            double distance = capsule_distance(path, x * grid->cell_x, y * grid->cell_y);
            double t = clamp((distance - path->radius) / width, 0, 1);
            sand->weights[rect_index(sand->area, x, y)] = t * (1 - t) * (1 - t);
        }
    }
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Capsule *path = args;
    bool is_press = capsule_run_in_cells(path, terrain_grid(terrain)) < 1;
    SandMove move = {.scoop = *path, .place = is_press ? place_in_a_rim : place_ahead};
    return sand_move(args, &move, terrain, progress, error);
}

const OpType op_push = {
    .name = "push",
    .version = 1,
    .summary = "Ploughs a furrow, and shoves its sand ahead",
    .params = sand_params,
    .args_size = sizeof(SandGesture),
    .check = sand_check,
    .footprint = sand_footprint,
    .kernel = kernel,
};
