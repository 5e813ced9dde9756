#include "common/base/memory.h"
#include "common/ops/landscape/presets.h"
#include "common/ops/landscape/recipe.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"

#include "tests/unit/support/expect.h"

enum {
    SIDE = 161,
    MIDDLE = SIDE / 2,
    FOOT = 50, // of the cone, in cells
};

// A cone on a plain, with slopes of `rise` metres a cell.
static Terrain *cone(double cell, double base, double rise) {
    Landscape land = landscape_flat(SIDE, SIDE, cell, cell);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            *landscape_at(&land, x, y) =
                base + rise * fmax(FOOT - hypot(x - MIDDLE, y - MIDDLE), 0);
        }
    }
    Terrain *terrain = landscape_terrain(&land);
    landscape_free(&land);
    return terrain;
}

static Terrain *after(const Terrain *ground, const char *op) {
    Terrain *terrain = terrain_copy(ground);
    apply_and_free(&terrain, op_literal(terrain_grid(terrain), "%s", op));
    return terrain;
}

typedef struct {
    double least, most, mean;
} Changes;

static Changes changes_round(const Terrain *before, const Terrain *now, double radius) {
    Changes changes = {INFINITY, -INFINITY, 0};
    for (int degrees = 0; degrees < 360; degrees++) {
        int x = (int)lround(MIDDLE + radius * cos(degrees * M_PI / 180));
        int y = (int)lround(MIDDLE + radius * sin(degrees * M_PI / 180));
        double change = height_at(now, x, y) - height_at(before, x, y);
        changes = (Changes){fmin(changes.least, change), fmax(changes.most, change),
                            changes.mean + change / 360};
    }
    return changes;
}

// How far the sample that stands out most lies above, or below, all eight of its neighbours.
static double worst_spike(const Terrain *terrain) {
    double worst = 0;
    for (int i = 0; i < (SIDE - 2) * (SIDE - 2); i++) {
        int x = 1 + i % (SIDE - 2);
        int y = 1 + i / (SIDE - 2);
        double above = INFINITY;
        double below = INFINITY;
        for (int j = 0; j < 9; j++) {
            double difference =
                height_at(terrain, x, y) - height_at(terrain, x - 1 + j % 3, y - 1 + j / 3);
            above = j == 4 ? above : fmin(above, difference);
            below = j == 4 ? below : fmin(below, -difference);
        }
        worst = fmax(worst, fmax(above, below));
    }
    return worst;
}

TEST(erode_cuts_gullies_and_leaves_fans_at_any_cell_size_and_relief) {
    static const double worlds[][3] = {{1, 0, 1}, {0.01, 3000, 0.002}, {90, -400, 5}};
    for (int i = 0; i < COUNT_OF(worlds); i++) {
        double rise = worlds[i][2];
        Terrain *before = cone(worlds[i][0], worlds[i][1], rise);
        Terrain *worn = after(before, "{'op': 'erode', 'strength': 1}");
        Changes flank = changes_round(before, worn, 0.6 * FOOT);
        assert_true(flank.mean < -0.5 * rise);
        assert_true(flank.most - flank.least > rise);
        assert_true(changes_round(before, worn, FOOT + 3).mean > 0.3 * rise);
        assert_true(worst_spike(worn) < rise);
        assert_true(terrain_height_stats(worn).min >= terrain_height_stats(before).min);
        assert_true(terrain_height_stats(worn).max <= terrain_height_stats(before).max);
        terrain_free(before);
        terrain_free(worn);
    }
}

TEST(erode_grows_with_strength_and_differs_by_seed) {
    Terrain *before = cone(1, 0, 1);
    Terrain *results[] = {
        after(before, "{'op': 'erode', 'strength': 0}"),
        after(before, "{'op': 'erode', 'strength': 0.02}"),
        after(before, "{'op': 'erode', 'strength': 0.2}"),
        after(before, "{'op': 'erode', 'strength': 0.2, 'seed': 2}"),
    };
    assert_int_equal(terrain_hash(results[0]), terrain_hash(before));
    double slight = changes_round(before, results[1], 20).mean;
    assert_true(slight < 0 && changes_round(before, results[2], 20).mean < 5 * slight);
    assert_int_not_equal(terrain_hash(results[2]), terrain_hash(results[3]));
    for (int i = 0; i < COUNT_OF(results); i++) {
        terrain_free(results[i]);
    }
    terrain_free(before);
}

TEST(erode_cuts_no_gullies_under_water) {
    Terrain *dry = cone(1, 0, 1);
    Terrain *before = after(dry, "{'op': 'water', 'level': 30}");
    Terrain *worn = after(before, "{'op': 'erode'}");
    assert_true(changes_round(before, worn, 10).mean < -0.3);
    assert_true(changes_round(before, worn, 35).least > -0.1);
    terrain_free(dry);
    terrain_free(before);
    terrain_free(worn);
}

TEST(an_erode_dab_fades_with_the_brush_s_weight) {
    Terrain *before = cone(1, 0, 1);
    Terrain *hard = after(before, "{'op': 'erode', 'at': [[60, 70]], 'inner': 30, 'outer': 30}");
    Terrain *soft = after(before, "{'op': 'erode', 'at': [[60, 70, 0.5]], 'outer': 30}");
    assert_int_not_equal(terrain_hash(soft), terrain_hash(before));
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double old = height_at(before, x, y);
            double weight = 0.5 * brush_weight(hypot(x - 60, y - 70), 0, 30);
            assert_near(height_at(soft, x, y) - old, weight * (height_at(hard, x, y) - old),
                        0.0003);
        }
    }
    terrain_free(before);
    terrain_free(hard);
    terrain_free(soft);
}

TEST(levelled_water_flattens_only_the_ground_beneath_it) {
    Terrain *ground = cone(4, 0, 1);
    Terrain *plain = after(ground, "{'op': 'generate', 'water': 40}");
    Terrain *levelled = after(ground, "{'op': 'generate', 'water': 40, 'levelled': true}");
    Terrain *by_old_water = after(plain, "{'op': 'generate', 'levelled': true}");
    Terrain *dry = after(ground, "{'op': 'generate', 'levelled': true}");
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_near(height_at(levelled, i % SIDE, i / SIDE),
                    fmax(height_at(plain, i % SIDE, i / SIDE), 40 - 0x1p-10), 0);
    }
    assert_int_equal(terrain_hash(by_old_water), terrain_hash(levelled));
    assert_near(terrain_height_stats(dry).min, 0, 0);
    terrain_free(ground);
    terrain_free(plain);
    terrain_free(levelled);
    terrain_free(by_old_water);
    terrain_free(dry);
}

TEST(every_shape_changes_the_landscape_and_still_spans_min_to_max) {
    static const char *const shapes[] = {
        "'ridged': 0", "'ridged': 1",   "'ridged': 1, 'meander': 0",
        "'island': 1", "'canyons': 1",  "'dunes': 1",
        "'plains': 1", "'terraces': 7", "'canyons': 1, 'dunes': 1, 'octaves': 1",
    };
    uint64_t hashes[COUNT_OF(shapes)];
    Terrain *terrain = cone(4, 0, 1);
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        apply_and_free(&terrain,
                       op_literal(terrain_grid(terrain),
                                  "{'op': 'generate', 'min': -3, 'max': 77, %s}", shapes[i]));
        assert_near(terrain_height_stats(terrain).min, -3, 0);
        assert_near(terrain_height_stats(terrain).max, 77, 0);
        hashes[i] = terrain_hash(terrain);
        for (int j = 0; j < i; j++) {
            assert_int_not_equal(hashes[i], hashes[j]);
        }
    }
    terrain_free(terrain);
}

TEST(every_preset_fits_tight_bounds_at_any_size) {
    static const int sizes[][2] = {{2, 2}, {97, 40}};
    for (int preset = 0; preset_names[preset]; preset++) {
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            Recipe recipe = {.size = {sizes[i][0], sizes[i][1]},
                             .cell = {900, 700},
                             .flat = NAN,
                             .preset = preset,
                             .bounds = {5, 9}};
            Terrain *terrain = recipe_make(&recipe, NULL, &(Error){0});
            assert_non_null(terrain);
            HeightStats stats = terrain_height_stats(terrain);
            assert_true(stats.min >= 5 && stats.max <= 9);
            assert_true(sizes[i][0] == 2 || stats.max - stats.min > 1);
            terrain_free(terrain);
        }
    }
}

TEST(long_work_reports_progress_and_can_be_cancelled) {
    static const char *const ops[] = {
        "{'op': 'erode'}",
        "{'op': 'erode', 'at': [[70, 70], [80, 80]], 'outer': 30}",
        "{'op': 'settle', 'angle': 10}",
        "{'op': 'generate'}",
        "{'op': 'pull', 'from': [80, 80, 50], 'to': [90, 80, 60], 'radius': 20}",
        "{'op': 'carry', 'from': [80, 80, 40], 'to': [20, 20, 60], 'radius': 20}",
    };
    Terrain *terrain = cone(1, 0, 1);
    for (int i = 0; i < COUNT_OF(ops); i++) {
        Op op = op_literal(terrain_grid(terrain), "%s", ops[i]);
        Terrain *copy = terrain_copy(terrain);
        Progress progress = {0};
        Error error;
        assert_true(op_apply(&op, &copy, &progress, &error));
        assert_true(progress_fraction(&progress) > 0.5 && progress_fraction(&progress) <= 1);
        progress_cancel(&progress);
        assert_false(op_apply(&op, &terrain, &progress, &error));
        assert_int_equal(error.code, ERROR_CANCELLED);
        terrain_free(copy);
        op_free(&op);
    }
    terrain_free(terrain);
}

TEST(water_is_set_and_drained) {
    Terrain *dry = cone(1, 0, 1);
    Terrain *wet = after(dry, "{'op': 'water', 'level': -2.5}");
    Terrain *drained = after(wet, "{'op': 'water'}");
    assert_int_equal(terrain_setting(wet, SETTING_WATER), -5 * 2048);
    assert_int_equal(terrain_hash(drained), terrain_hash(dry));
    assert_op_refused(terrain_grid(dry), "{'op': 'water', 'level': 1e6}", "'level' must be within");
    terrain_free(dry);
    terrain_free(wet);
    terrain_free(drained);
}

TEST(bounds_must_hold_the_ground_and_then_hold_edits) {
    Terrain *ground = cone(1, 10, 1);
    Terrain *terrain = after(ground, "{'op': 'bounds', 'min': 10, 'max': 60}");
    const Grid *grid = terrain_grid(ground);
    static const char *const refused[][2] = {
        {"{'op': 'bounds', 'min': 10.01, 'max': 60}", "already reaches from 10 to 60 m"},
        {"{'op': 'bounds', 'min': 10, 'max': 59.99}", "already reaches from 10 to 60 m"},
        {"{'op': 'raise', 'at': [[80, 80]], 'outer': 5, 'amount': 0.1}", "bounds, 10 to 60 m"},
    };
    for (int i = 0; i < COUNT_OF(refused); i++) {
        Op op = op_literal(grid, "%s", refused[i][0]);
        Error error;
        assert_false(op_apply(&op, &terrain, NULL, &error));
        assert_int_equal(error.code, ERROR_OUT_OF_BOUNDS);
        assert_contains(error.message, refused[i][1]);
        op_free(&op);
    }
    assert_op_refused(grid, "{'op': 'bounds', 'min': 5, 'max': 5}", "must be below 'max'");
    assert_op_refused(grid, "{'op': 'bounds', 'min': 0, 'max': 1e6}", "'max' must be within");
    terrain_free(ground);
    terrain_free(terrain);
}

TEST(a_mountain_has_its_height_and_ridges_and_fades_into_the_ground) {
    Terrain *ground = cone(4, 10, 0.5);
    for (int seed = 1; seed <= 8; seed++) {
        Terrain *raised = terrain_copy(ground);
        apply_and_free(&raised, op_literal(terrain_grid(ground),
                                           "{'op': 'mountain', 'at': [320, 320], 'height': 200, "
                                           "'radius': 300, 'seed': %d}",
                                           seed));
        assert_near(changes_round(ground, raised, 0).mean, 200, 0.01);
        Changes flank = changes_round(ground, raised, 30);
        assert_true(flank.most - flank.least > 25 && flank.least > 0 && flank.most < 200);
        assert_true(changes_round(ground, raised, 73).most < 2);
        assert_near(changes_round(ground, raised, 76).most, 0, 0);
        terrain_free(raised);
    }
    terrain_free(ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(erode_cuts_gullies_and_leaves_fans_at_any_cell_size_and_relief),
        cmocka_unit_test(erode_grows_with_strength_and_differs_by_seed),
        cmocka_unit_test(erode_cuts_no_gullies_under_water),
        cmocka_unit_test(an_erode_dab_fades_with_the_brush_s_weight),
        cmocka_unit_test(levelled_water_flattens_only_the_ground_beneath_it),
        cmocka_unit_test(every_shape_changes_the_landscape_and_still_spans_min_to_max),
        cmocka_unit_test(every_preset_fits_tight_bounds_at_any_size),
        cmocka_unit_test(long_work_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(a_mountain_has_its_height_and_ridges_and_fades_into_the_ground),
        cmocka_unit_test(water_is_set_and_drained),
        cmocka_unit_test(bounds_must_hold_the_ground_and_then_hold_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
