#include "common/base/memory.h"
#include "common/terrain/material.h"
#include "common/terrain/resample.h"
#include "common/terrain/resampler.h"
#include "common/terrain/samples.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"

#include "tests/unit/support/expect.h"

static Terrain *resampled(const Terrain *terrain, Rect area, int width, int height) {
    Error error;
    Terrain *result = terrain_resample(terrain, area, width, height, NULL, &error);
    assert_non_null(result);
    return result;
}

static int32_t sample_at(const Terrain *terrain, Layer layer, int x, int y) {
    int32_t sample;
    assert_true(terrain_read(terrain, layer, (Rect){x, y, x + 1, y + 1}, &sample, &(Error){0}));
    return sample;
}

static double plane(const Georeference *place, int x, int y) {
    return 0.75 * (place->x + x * place->dx) - 1.25 * (place->y + y * place->dy);
}

TEST(a_plane_stays_the_same_plane_in_the_same_place) {
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        Landscape land =
            landscape_flat(landscape_pick(&seed, 4, 150), landscape_pick(&seed, 4, 150), 2, 3);
        land.grid.place = (Georeference){.known = true, .x = 100, .y = 900, .dx = 2, .dy = -3};
        for (int i = 0; i < land.grid.width * land.grid.height; i++) {
            land.metres[i] = plane(&land.grid.place, i % land.grid.width, i / land.grid.width);
        }
        Terrain *old = landscape_terrain(&land);
        Rect area = rect_grown(grid_area(&land.grid), -(round % 2), -(round % 2));
        Terrain *terrain =
            resampled(old, area, landscape_pick(&seed, 2, 150), landscape_pick(&seed, 2, 150));
        const Grid *grid = terrain_grid(terrain);
        assert_near(grid->cell_x * (grid->width - 1), 2 * (rect_width(area) - 1), 1e-9);
        assert_near(grid->cell_y * (grid->height - 1), 3 * (rect_height(area) - 1), 1e-9);
        for (int y = 0; y < grid->height; y++) {
            for (int x = 0; x < grid->width; x++) {
                assert_near(height_at(terrain, x, y), plane(&grid->place, x, y), 0x1p-10);
            }
        }
        terrain_free(terrain);
        terrain_free(old);
        landscape_free(&land);
    }
}

TEST(refining_keeps_every_old_sample_and_void) {
    uint64_t seed = 2;
    Landscape land = landscape_flat(70, 50, 1, 1);
    landscape_roughen(&land, 40, &seed);
    landscape_add_voids(&land, 12, &seed);
    Terrain *old = landscape_terrain(&land);
    Terrain *terrain = resampled(old, grid_area(&land.grid), 69 * 3 + 1, 49 * 2 + 1);
    for (int y = 0; y < 50; y++) {
        for (int x = 0; x < 70; x++) {
            assert_int_equal(sample_at(terrain, LAYER_HEIGHT, 3 * x, 2 * y),
                             sample_at(old, LAYER_HEIGHT, x, y));
        }
    }
    terrain_free(terrain);
    terrain_free(old);
    landscape_free(&land);
}

TEST(voids_keep_their_share_and_pull_no_ground_down) {
    Landscape land = landscape_flat(101, 101, 1, 1);
    landscape_fill(&land, grid_area(&land.grid), 500);
    landscape_fill(&land, (Rect){20, 30, 70, 70}, NAN);
    Terrain *old = landscape_terrain(&land);
    for (int side = 37; side < 400; side *= 3) {
        Terrain *terrain = resampled(old, grid_area(&land.grid), side, side);
        HeightStats stats = terrain_height_stats(terrain);
        assert_near(stats.min, 500, 0);
        assert_near(stats.max, 500, 0);
        assert_near((double)stats.voids / (side - 1) / (side - 1), 0.2, 0.02);
        terrain_free(terrain);
    }
    terrain_free(old);
    landscape_free(&land);
}

TEST(paint_water_and_bounds_come_along) {
    Landscape land = landscape_flat(40, 40, 8, 8);
    landscape_fill(&land, (Rect){20, 0, 40, 40}, 90);
    Terrain *old = landscape_terrain(&land);
    terrain_set_setting(old, SETTING_CEILING, grid_sample(&land.grid, 90));
    terrain_set_setting(old, SETTING_WATER, grid_sample(&land.grid, 12.5));
    int32_t paint[2][40 * 40];
    for (int i = 0; i < 40 * 40; i++) {
        paint[0][i] = i % 40 < 20 ? FULL_COVER << material_shift(MATERIAL_ROCK) : 0;
        paint[1][i] = i % 40 < 20 ? 0 : FULL_COVER << material_shift(MATERIAL_DIRT);
    }
    Error error;
    assert_true(terrain_write(old, LAYER_PAINT_A, grid_area(&land.grid), paint[0], &error));
    assert_true(terrain_write(old, LAYER_PAINT_B, grid_area(&land.grid), paint[1], &error));

    Terrain *terrain = resampled(old, grid_area(&land.grid), 157, 11);
    const Grid *grid = terrain_grid(terrain);
    assert_near(grid_metres(grid, terrain_setting(terrain, SETTING_WATER)), 12.5, 0);
    assert_near(grid_metres(grid, terrain_setting(terrain, SETTING_CEILING)), 90, 0);
    assert_near(terrain_height_stats(terrain).max, 90, 0);
    for (int x = 0; x < 157; x++) {
        int rock = sample_at(terrain, LAYER_PAINT_A, x, 5) >> material_shift(MATERIAL_ROCK);
        int dirt = sample_at(terrain, LAYER_PAINT_B, x, 5) >> material_shift(MATERIAL_DIRT);
        assert_int_equal(rock + dirt, FULL_COVER);
        assert_near(dirt, FULL_COVER * clamp(x / 4.0 - 19, 0, 1), 0.51);
    }
    terrain_free(terrain);
    terrain_free(old);
    landscape_free(&land);
}

static bool keep_row(void *context, int y, const double *metres, Error *error) {
    (void)error;
    const Landscape *land = context;
    memcpy(landscape_at(land, 0, y), metres, land->grid.width * sizeof *metres);
    return true;
}

// From the south, a few columns at a time.
static void put_interlaced(Resampler *resampler, const Landscape *land, int stride) {
    double *metres = memory_new(land->grid.width, sizeof *metres);
    for (Run run = {.stride = stride}; run.x < stride; run.x++) {
        run.count = (land->grid.width - run.x + stride - 1) / stride;
        for (run.y = land->grid.height - 1; run.y >= 0; run.y--) {
            for (int i = 0; i < run.count; i++) {
                metres[i] = *landscape_at(land, run.x + i * stride, run.y);
            }
            assert_true(resampler_put(resampler, run, metres, &(Error){0}));
        }
    }
    free(metres);
}

TEST(the_order_of_arrival_makes_no_difference) {
    uint64_t seed = 3;
    Landscape land = landscape_flat(83, 61, 1, 1);
    landscape_roughen(&land, 40, &seed);
    landscape_add_voids(&land, 8, &seed);
    Terrain *old = landscape_terrain(&land);
    for (int round = 0; round < 20; round++) {
        int size[2] = {landscape_pick(&seed, 2, 130), landscape_pick(&seed, 2, 130)};
        Terrain *wanted = resampled(old, grid_area(&land.grid), size[0], size[1]);
        Landscape got = landscape_flat(size[0], size[1], 1, 1);
        Resampler *resampler = resampler_new(axis_end_to_end(83, size[0]),
                                             axis_end_to_end(61, size[1]), keep_row, &got);
        put_interlaced(resampler, &land, landscape_pick(&seed, 1, 83));
        for (int i = 0; i < size[0] * size[1]; i++) {
            double height = height_at(wanted, i % size[0], i / size[0]);
            assert_int_equal(isnan(got.metres[i]) != 0, isnan(height) != 0);
            assert_false(fabs(got.metres[i] - height) > 0x1p-10);
        }
        resampler_free(resampler);
        landscape_free(&got);
        terrain_free(wanted);
    }
    terrain_free(old);
    landscape_free(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_stays_the_same_plane_in_the_same_place),
        cmocka_unit_test(refining_keeps_every_old_sample_and_void),
        cmocka_unit_test(voids_keep_their_share_and_pull_no_ground_down),
        cmocka_unit_test(paint_water_and_bounds_come_along),
        cmocka_unit_test(the_order_of_arrival_makes_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
