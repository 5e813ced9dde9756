// Meshing beside npm's delatin, on the same heights. Neither side's time includes any file.
#include "common/base/text.h"
#include "common/mesh/mesh.h"
#include "common/terrain/samples.h"
#include "tests/bench/bench.h"

#include <math.h>
#include <sys/mman.h>

enum {
    ROUNDS = 3,
    SIDE = 2049,
    LEAST_SPEEDUP = 8,
    MOST_EXTRA_PERCENT = 5,
};

typedef struct {
    double milliseconds;
    int triangles;
} Result;

static Terrain *mountains(void) {
    Grid grid;
    require(grid_init(&grid, SIDE, SIDE, 10, 10, &error));
    Terrain *terrain = terrain_new(&grid);
    Op generate = op_of(
        json_pack("{s:s, s:i, s:i, s:i}", "op", "generate", "octaves", 8, "min", 0, "max", 1500),
        &grid);
    require(op_apply(&generate, &terrain, NULL, &error));
    op_free(&generate);
    return terrain;
}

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

static Result run_ours(const Terrain *terrain, double max_error) {
    Mesh mesh;
    double start = milliseconds_now();
    require(mesh_build(terrain, (MeshLimits){max_error, INT32_MAX}, &mesh, NULL, &error));
    Result result = {milliseconds_now() - start, mesh.triangle_count};
    mesh_free(&mesh);
    return result;
}

static Result run_delatin(FILE *heights, double max_error) {
    char *command = text_format("node --import tsx bench/peers/delatin.ts /dev/fd/%d %d %g",
                                fileno(heights), SIDE, max_error);
    Result result = {0};
    run_peer(command, &result.milliseconds, &result.triangles);
    free(command);
    return result;
}

static Result quicker(Result one, Result other) {
    return one.milliseconds < other.milliseconds ? one : other;
}

static void measure(const Terrain *terrain, FILE *heights, double max_error) {
    Result ours = {.milliseconds = INFINITY};
    Result theirs = ours;
    for (int round = 0; round < ROUNDS; round++) {
        ours = quicker(ours, run_ours(terrain, max_error));
        theirs = quicker(theirs, run_delatin(heights, max_error));
    }
    double speedup = theirs.milliseconds / ours.milliseconds;
    double extra = 100.0 * ours.triangles / theirs.triangles - 100;
    printf("Mesh %dx%d samples of 1,500 m mountains within %g m\t%.0f ms, %d triangles (%+.1f%%)\t"
           "delatin: %.0f ms, %.1f times as long; at least %d, and at most +%d%%\t%s\n",
           SIDE, SIDE, max_error, ours.milliseconds, ours.triangles, extra, theirs.milliseconds,
           speedup, LEAST_SPEEDUP, MOST_EXTRA_PERCENT,
           speedup >= LEAST_SPEEDUP && extra <= MOST_EXTRA_PERCENT ? "met" : "missed");
}

int main(void) {
    Terrain *terrain = mountains();
    FILE *heights = heights_file(terrain);
    measure(terrain, heights, 5);
    measure(terrain, heights, 1);
    fclose(heights);
    terrain_free(terrain);
    return 0;
}
