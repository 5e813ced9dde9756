// Whether the operations on a whole world keep the cores busy: processor time over the clock's.
#include "common/mesh/mesh.h"
#include "common/terrain/fill.h"
#include "common/terrain/resample.h"
#include "tests/bench/support/ground.h"

#include <unistd.h>

enum {
    SIDE = 2049,
    ROUNDS = 2,
};

// On a machine with more than one. What is left for one core alone is then under half the work.
#define LEAST_CORES 1.5

typedef void Work(Terrain **terrain);

static void generate(Terrain **terrain) {
    apply(cell("{'op': 'generate', 'seed': 2, 'ridged': 0.6, 'canyons': 0.5}"), terrain);
}

static void settle(Terrain **terrain) {
    apply(cell("{'op': 'settle', 'angle': 0}"), terrain);
}

static void erode(Terrain **terrain) {
    apply(cell("{'op': 'erode', 'strength': 0.25}"), terrain);
}

static void raise_mountain(Terrain **terrain) {
    double middle = terrain_grid(*terrain)->width / 2.0;
    apply(cell("{'op': 'mountain', 'at': [%g, %g], 'radius': %g, 'height': 99}", middle, middle,
               middle),
          terrain);
}

static void fill(Terrain **terrain) {
    require(terrain_fill_voids(*terrain, NULL, &error));
}

static void resample(Terrain **terrain) {
    Rect area = grid_area(terrain_grid(*terrain));
    Terrain *finer =
        terrain_resample(*terrain, area, area.x1 * 3 / 2, area.y1 * 3 / 2, NULL, &error);
    require(finer);
    terrain_free(finer);
}

static void make_mesh(Terrain **terrain) {
    Mesh mesh;
    require(mesh_build(*terrain, (MeshLimits){1, INT32_MAX}, &mesh, NULL, &error));
    mesh_free(&mesh);
}

static void make_holes(void *context, int x, int y, int count, int32_t *heights) {
    (void)context;
    for (int i = 0; i < count; i++) {
        heights[i] = (x + i) % 324 < 162 && y % 324 < 162 ? SAMPLE_VOID : heights[i];
    }
}

// The hills are of one size in a world of any. A quarter of the ground may be holes.
static Terrain *ground_of(int side, bool has_holes) {
    Terrain *ground = flat_world(side, 1);
    apply(cell("{'op': 'generate', 'wavelength': 300}"), &ground);
    require(!has_holes || terrain_edit(ground, LAYER_HEIGHT, grid_area(terrain_grid(ground)),
                                       make_holes, NULL, &error));
    return ground;
}

typedef struct {
    double worked, waited; // milliseconds
} Times;

static Times best_times(Work *work, int side) {
    Terrain *ground = ground_of(side, work == fill);
    Times best = {.waited = INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        Terrain *terrain = terrain_copy(ground);
        Times start = {milliseconds_now(), milliseconds_on(CLOCK_MONOTONIC)};
        work(&terrain);
        Times times = {milliseconds_now() - start.worked,
                       milliseconds_on(CLOCK_MONOTONIC) - start.waited};
        best = times.waited < best.waited ? times : best;
        terrain_free(terrain);
    }
    terrain_free(ground);
    return best;
}

static void measure(const char *name, Work *work) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    double least = cores > 1 ? LEAST_CORES : 0;
    Times times = best_times(work, SIDE);
    print_row((Row){
        .work = cell("%s, %dx%d, by the clock", name, SIDE, SIDE),
        .measured =
            cell("%.0f ms, keeping %.1f cores busy", times.waited, times.worked / times.waited),
        .beside = cell("of %ld; at least %g", cores, least),
        .is_met = times.worked >= least * times.waited,
        .growth = growth("processor time", best_times(work, side_of_tenth(SIDE)).worked,
                         times.worked, "samples"),
    });
}

int main(void) {
    measure("Generate ridges and canyons", generate);
    measure("Settle for 50 steps", settle);
    measure("Erode", erode);
    measure("Raise a mountain as wide as the world", raise_mountain);
    measure("Fill voids, a quarter of the ground", fill);
    measure("Resample to 1.5 times the side", resample);
    measure("Mesh within 1 m", make_mesh);
    return 0;
}
