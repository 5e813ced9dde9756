#include "common/ops/gestures/sand.h"

#include <math.h>

static void place_in_a_cone(const Capsule *path, const Sand *sand) {
    const Grid *grid = sand->grid;
    Capsule heap = capsule_of_sphere(path->to, path->radius);
    Rect area = capsule_area(&heap, grid);
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            double distance = capsule_distance(&heap, x * grid->cell_x, y * grid->cell_y);
            sand->weights[rect_index(sand->area, x, y)] = fmax(path->radius - distance, 0);
        }
    }
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Capsule *path = args;
    Capsule heap = capsule_of_sphere(path->to, path->radius);
    SandMove move = {
        .scoop = capsule_of_sphere(path->from, path->radius),
        .place = place_in_a_cone,
        .heap = &heap,
    };
    return sand_move(args, &move, terrain, progress, error);
}

const OpType op_carry = {
    .name = "carry",
    .version = 1,
    .summary = "Scoops up sand, and drops it in a heap",
    .params = sand_params,
    .args_size = sizeof(SandGesture),
    .check = sand_check,
    .footprint = sand_footprint,
    .kernel = kernel,
};
