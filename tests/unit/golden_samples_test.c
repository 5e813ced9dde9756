// Pins the bits of what works on whole worlds but is no operation. `make test` builds this in all
// the ways that it builds golden_ops_test.c.
#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/mesh/mesh.h"
#include "common/route/route.h"
#include "common/terrain/fill.h"
#include "common/terrain/resample.h"
#include "common/terrain/samples.h"
#include "proto/codec.h"

#include "tests/unit/support/wire.h"

static const int thread_counts[] = {1, 2, 7};

// Painted slopes with rubble, and with a square hole every 40 samples.
static Terrain *ground_of(int width, int height, int hole_side) {
    Grid grid;
    assert_true(grid_init(&grid, width, height, 2, 3, &(Error){0}));
    Terrain *terrain = terrain_new(&grid);
    int32_t *samples = memory_new(width * height, sizeof *samples);
    for (int i = 0; i < width * height; i++) {
        int x = i % width;
        int y = i / width;
        bool is_void = x % 40 < hole_side && y % 40 < hole_side;
        samples[i] = is_void ? SAMPLE_VOID : 90 * abs(x - 2 * y) + (int)(mix64(i) >> 54);
    }
    assert_true(terrain_write(terrain, LAYER_HEIGHT, grid_area(&grid), samples, &(Error){0}));
    for (int i = 0; i < width * height; i++) {
        samples[i] = (int32_t)(mix64(i / 7) & 0x3f3f3f);
    }
    assert_true(terrain_write(terrain, LAYER_PAINT_A, grid_area(&grid), samples, &(Error){0}));
    free(samples);
    return terrain;
}

static uint64_t hash_resampled(const Terrain *ground, int width, int height) {
    Rect area = rect_grown(grid_area(terrain_grid(ground)), -3, -5);
    Terrain *terrain = terrain_resample(ground, area, width, height, NULL, &(Error){0});
    assert_non_null(terrain);
    uint64_t hash = terrain_hash(terrain);
    terrain_free(terrain);
    return hash;
}

TEST(resampling_gives_the_same_bits_on_any_number_of_threads) {
    Terrain *ground = ground_of(130, 330, 9);
    for (int i = 0; i < COUNT_OF(thread_counts); i++) {
        parallel_set_threads(thread_counts[i]);
        assert_int_equal(hash_resampled(ground, 170, 500), 0xbab8fcd574cd3d2a);
        assert_int_equal(hash_resampled(ground, 50, 140), 0x042c2ab0af217133);
    }
    terrain_free(ground);
}

TEST(filling_gives_the_same_bits_on_any_number_of_threads) {
    // With enough voids to start threads for.
    Terrain *ground = ground_of(400, 330, 29);
    for (int i = 0; i < COUNT_OF(thread_counts); i++) {
        parallel_set_threads(thread_counts[i]);
        Terrain *terrain = terrain_copy(ground);
        assert_true(terrain_fill_voids(terrain, NULL, &(Error){0}));
        assert_int_equal(terrain_hash(terrain), 0x71cdc0fc0f9ad555);
        terrain_free(terrain);
    }
    terrain_free(ground);
}

static uint64_t hash_on(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = mix64(hash + ((const uint8_t *)bytes)[i] + 1);
    }
    return hash;
}

TEST(a_mesh_is_the_same_on_any_number_of_threads) {
    Terrain *ground = ground_of(600, 70, 3);
    for (int i = 0; i < COUNT_OF(thread_counts); i++) {
        parallel_set_threads(thread_counts[i]);
        Mesh mesh;
        assert_true(mesh_build(ground, (MeshLimits){0.5, INT32_MAX}, &mesh, NULL, &(Error){0}));
        uint64_t hash = hash_on(0, mesh.vertices, mesh.vertex_count * sizeof *mesh.vertices);
        hash = hash_on(hash, mesh.triangles, mesh.triangle_count * sizeof *mesh.triangles);
        assert_int_equal(hash, 0x388116056f9dc426);
        mesh_free(&mesh);
    }
    terrain_free(ground);
}

TEST(a_route_takes_the_same_steps) {
    Terrain *ground = ground_of(200, 140, 9);
    RouteQuery query = {0};
    params_reset(route_params, &query);
    query.from[0] = query.from[1] = 42;
    query.to[0] = query.to[1] = 390;
    Route route;
    assert_true(route_plan(ground, &query, &route, NULL, &(Error){0}));
    assert_int_equal(hash_on(0, route.path.items, route.path.count * sizeof(Point)),
                     0xa9eda418b2f5cc2c);
    route_free(&route);
    terrain_free(ground);
}

// Most are summed down their columns, so that some are smooth enough to be predicted twice.
static void random_tile(uint64_t *seed, int width, int height, int32_t *values) {
    random_samples(seed, values, width * height);
    for (int pass = 0, passes = random_below(seed, 3); pass < passes; pass++) {
        for (int i = width; i < width * height; i++) {
            values[i] = (int32_t)((uint32_t)values[i] + (uint32_t)values[i - width]);
        }
    }
}

TEST(tiles_are_coded_to_the_same_bytes_and_back) {
    uint64_t seed = 1;
    uint64_t hash = 0;
    for (int round = 0; round < 400; round++) {
        int width = 1 + random_below(&seed, TILE_SIDE);
        int height = 1 + random_below(&seed, TILE_SIDE);
        int32_t values[TILE_AREA];
        int32_t decoded[TILE_AREA];
        random_tile(&seed, width, height, values);
        Buffer coded = {0};
        codec_encode(values, width, height, &coded);
        hash = hash_on(hash, coded.bytes, coded.size);
        assert_true(codec_decode(coded.bytes, coded.size, width, height, decoded, &(Error){0}));
        assert_memory_equal(decoded, values, sizeof *values * width * height);
        buffer_free(&coded);
    }
    assert_int_equal(hash, 0x4ae29b4df482e9fd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resampling_gives_the_same_bits_on_any_number_of_threads),
        cmocka_unit_test(filling_gives_the_same_bits_on_any_number_of_threads),
        cmocka_unit_test(a_mesh_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(a_route_takes_the_same_steps),
        cmocka_unit_test(tiles_are_coded_to_the_same_bytes_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
