// Meshing beside npm's delatin, on the same heights. Neither side's time includes any file.
#include "common/mesh/mesh.h"
#include "tests/bench/support/ground.h"
#include "tests/bench/support/peer.h"

#include <sys/mman.h>

enum {
    ROUNDS = 3,
    SIDE = 2049,
    LEAST_SPEEDUP = 8,
    MOST_EXTRA_PERCENT = 5,
};

// Float32 metres, in a file with no name that child processes inherit.
static FILE *heights_file(const Terrain *terrain) {
    FILE *file = fdopen(memfd_create("heights", 0), "wb");
    require(file || fail(&error, ERROR_STORAGE, "cannot make a file for the heights"));
    for (int y = 0; y < SIDE; y++) {
        int32_t row[SIDE];
        require(terrain_read(terrain, LAYER_HEIGHT, (Rect){0, y, SIDE, y + 1}, row, &error));
        for (int x = 0; x < SIDE; x++) {
            float metres = (float)grid_metres(terrain_grid(terrain), row[x]);
            fwrite(&metres, sizeof metres, 1, file);
        }
    }
    fflush(file);
    return file;
}

static Meshed run_ours(const Terrain *terrain, double max_error) {
    Mesh mesh;
    double start = milliseconds_now();
    require(mesh_build(terrain, (MeshLimits){max_error, INT32_MAX}, &mesh, NULL, &error));
    Meshed result = {milliseconds_now() - start, mesh.triangle_count};
    mesh_free(&mesh);
    return result;
}

static void measure(const Terrain *terrain, FILE *heights, double max_error) {
    Terrain *part = tenth_of(terrain, SIDE / 3);
    Meshed ours = {.milliseconds = INFINITY};
    Meshed theirs = ours;
    Meshed tenth = ours;
    for (int round = 0; round < ROUNDS; round++) {
        ours = quicker(ours, run_ours(terrain, max_error));
        tenth = quicker(tenth, run_ours(part, max_error));
        theirs = quicker(theirs, run_peer(cell("delatin.ts /dev/fd/%d %d %g", fileno(heights), SIDE,
                                               max_error)));
    }
    double speedup = theirs.milliseconds / ours.milliseconds;
    double extra = 100.0 * ours.triangles / theirs.triangles - 100;
    print_row((Row){
        .work = cell("Mesh %dx%d samples of 1,500 m mountains within %g m", SIDE, SIDE, max_error),
        .measured =
            cell("%.0f ms, %d triangles (%+.1f%%)", ours.milliseconds, ours.triangles, extra),
        .beside = cell("delatin: %.0f ms, %.1f times as long; at least %d, and at most +%d%%",
                       theirs.milliseconds, speedup, LEAST_SPEEDUP, MOST_EXTRA_PERCENT),
        .is_met = speedup >= LEAST_SPEEDUP && extra <= MOST_EXTRA_PERCENT,
        .growth = growth("time", tenth.milliseconds, ours.milliseconds, "samples"),
    });
    terrain_free(part);
}

int main(void) {
    Terrain *terrain = hilly_world(SIDE, 10, 1500);
    FILE *heights = heights_file(terrain);
    measure(terrain, heights, 5);
    measure(terrain, heights, 1);
    fclose(heights);
    terrain_free(terrain);
    return 0;
}
