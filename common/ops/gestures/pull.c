#include "common/base/memory.h"
#include "common/ops/gestures/gesture.h"
#include "common/terrain/samples.h"

#include <math.h>

// On rough ground every triangle in the sphere may be stretched over the whole way. This bounds
// their number times that length, in cells.
#define MAX_STRETCH 0x1p32

static const Param params[] = {GESTURE_PARAMS, {0}};

// The samples in a capsule's box, and those that share a triangle with one of them.
static Rect mesh_area(Capsule capsule, const Grid *grid) {
    return rect_intersection(rect_grown(capsule_area(&capsule, grid), 1, 1), grid_area(grid));
}

static Rect gripped_area(const Capsule *pull, const Grid *grid) {
    return mesh_area(capsule_of_sphere(pull->from, pull->radius), grid);
}

static bool check(const void *args, const Grid *grid, Error *error) {
    const Capsule *pull = args;
    if ((double)rect_area(gripped_area(pull, grid)) * capsule_run_in_cells(pull, grid) >
        MAX_STRETCH) {
        return fail(error, ERROR_INVALID, "'to' is too far from 'from' for a 'radius' of %g m",
                    pull->radius);
    }
    return gesture_check_size(pull, mesh_area(*pull, grid), grid, error);
}

static Footprint footprint(const void *args, const Grid *grid) {
    const Capsule *pull = args;
    return (Footprint){.writes = region_of_samples(LAYER_HEIGHT, mesh_area(*pull, grid))};
}

typedef struct {
    const Capsule *pull;
    const Grid *grid;
    Rect area;
    int32_t *before;
    int32_t *after; // the highest of the moved mesh so far; SAMPLE_VOID where none has been met
} Cloth;

// In columns, rows and height steps. A void's z is NAN.
typedef struct {
    double x, y, z;
} Vertex;

// The ground's border, at a void or at the world's edge, moves only up and down, so no hole opens.
static bool is_on_border(const Cloth *cloth, int x, int y) {
    Rect around = {x - 1, y - 1, x + 2, y + 2};
    if (rect_area(rect_intersection(around, cloth->area)) < rect_area(around)) {
        return true;
    }
    for (int i = 0; i < 9; i++) {
        if (cloth->before[rect_index(cloth->area, x - 1 + i % 3, y - 1 + i / 3)] == SAMPLE_VOID) {
            return true;
        }
    }
    return false;
}

static Vertex moved_vertex(const Cloth *cloth, int x, int y) {
    const Capsule *pull = cloth->pull;
    const Grid *grid = cloth->grid;
    int32_t height = cloth->before[rect_index(cloth->area, x, y)];
    if (height == SAMPLE_VOID) {
        return (Vertex){x, y, NAN};
    }
    double east = x * grid->cell_x - pull->from.x;
    double south = y * grid->cell_y - pull->from.y;
    double up = grid_metres(grid, height) - pull->from.z;
    double t = fmax(1 - sqrt(east * east + south * south + up * up) / pull->radius, 0);
    double share = t * t * t * (t * (t * 6 - 15) + 10);
    double sideways = share > 0 && !is_on_border(cloth, x, y) ? share : 0;
    return (Vertex){
        .x = x + sideways * (pull->to.x - pull->from.x) / grid->cell_x,
        .y = y + sideways * (pull->to.y - pull->from.y) / grid->cell_y,
        .z = height + share * (pull->to.z - pull->from.z) * grid_steps_per_metre(grid),
    };
}

static void cover(const Cloth *cloth, int x, int y, double z) {
    int32_t *top = &cloth->after[rect_index(cloth->area, x, y)];
    *top = int_max(*top, sample_from_steps(z));
}

// Where an edge, from its northern end, meets a row. Both triangles at an edge find the same point,
// so no sample slips between them.
static Vertex crossing(Vertex north, Vertex south, int y) {
    if (y == south.y) {
        return south;
    }
    double share = (y - north.y) / (south.y - north.y);
    return (Vertex){north.x + share * (south.x - north.x), y,
                    north.z + share * (south.z - north.z)};
}

static void cover_row(const Cloth *cloth, int y, Vertex a, Vertex b) {
    double first = fmax(ceil(fmin(a.x, b.x)), cloth->area.x0);
    double last = fmin(floor(fmax(a.x, b.x)), cloth->area.x1 - 1);
    for (int x = (int)first; x <= last; x++) {
        cover(cloth, x, y,
              a.x == b.x ? fmax(a.z, b.z) : a.z + (x - a.x) / (b.x - a.x) * (b.z - a.z));
    }
}

static void order_from_north(Vertex *a, Vertex *b) {
    if (b->y < a->y) {
        Vertex northern = *b;
        *b = *a;
        *a = northern;
    }
}

static void cover_triangle(const Cloth *cloth, Vertex a, Vertex b, Vertex c) {
    if (isnan(a.z + b.z + c.z)) {
        return;
    }
    order_from_north(&a, &b);
    order_from_north(&b, &c);
    order_from_north(&a, &b);
    double first = fmax(ceil(a.y), cloth->area.y0);
    double last = fmin(floor(c.y), cloth->area.y1 - 1);
    for (int y = (int)first; y <= last; y++) {
        Vertex on_short_side = y <= b.y ? crossing(a, b, y) : crossing(b, c, y);
        cover_row(cloth, y, on_short_side, crossing(a, c, y));
    }
}

// Covers each sample with its own vertex, if that stays over it.
static void cover_in_place(const Cloth *cloth) {
    for (int y = cloth->area.y0; y < cloth->area.y1; y++) {
        for (int x = cloth->area.x0; x < cloth->area.x1; x++) {
            Vertex vertex = moved_vertex(cloth, x, y);
            bool stays = vertex.x == x && vertex.y == y && !isnan(vertex.z);
            cloth->after[rect_index(cloth->area, x, y)] =
                stays ? sample_from_steps(vertex.z) : SAMPLE_VOID;
        }
    }
}

static bool cover_with_triangles(const Cloth *cloth, Progress *progress, Error *error) {
    Rect grip = gripped_area(cloth->pull, cloth->grid);
    for (int y = grip.y0; y + 1 < grip.y1; y++) {
        if (!progress_report(progress, (double)(y - grip.y0) / rect_height(grip), error)) {
            return false;
        }
        Vertex north_west = moved_vertex(cloth, grip.x0, y);
        Vertex south_west = moved_vertex(cloth, grip.x0, y + 1);
        for (int x = grip.x0 + 1; x < grip.x1; x++) {
            Vertex north_east = moved_vertex(cloth, x, y);
            Vertex south_east = moved_vertex(cloth, x, y + 1);
            cover_triangle(cloth, north_west, north_east, south_east);
            cover_triangle(cloth, north_west, south_east, south_west);
            north_west = north_east;
            south_west = south_east;
        }
    }
    return true;
}

static bool drape(const Cloth *cloth, Progress *progress, Error *error) {
    cover_in_place(cloth);
    if (!cover_with_triangles(cloth, progress, error)) {
        return false;
    }
    for (int64_t i = 0; i < rect_area(cloth->area); i++) {
        if (cloth->before[i] == SAMPLE_VOID || cloth->after[i] == SAMPLE_VOID) {
            cloth->after[i] = cloth->before[i];
        }
    }
    return true;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    Cloth cloth = {.pull = args, .grid = terrain_grid(terrain)};
    cloth.area = mesh_area(*cloth.pull, cloth.grid);
    cloth.before = memory_new(rect_area(cloth.area), sizeof *cloth.before);
    cloth.after = memory_new(rect_area(cloth.area), sizeof *cloth.after);
    bool done = terrain_read(terrain, LAYER_HEIGHT, cloth.area, cloth.before, error) &&
                drape(&cloth, progress, error) &&
                terrain_write(terrain, LAYER_HEIGHT, cloth.area, cloth.after, error);
    free(cloth.before);
    free(cloth.after);
    return done;
}

const OpType op_pull = {
    .name = "pull",
    .version = 1,
    .summary = "Grips the ground and drags it, like a cloth",
    .params = params,
    .args_size = sizeof(Capsule),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
