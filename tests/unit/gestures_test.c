#include "common/base/memory.h"
#include "common/ops/parts/capsule.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"

#include "tests/unit/support/expect.h"

// Frees the landscape.
static Terrain *terrain_of(Landscape land) {
    Terrain *terrain = landscape_terrain(&land);
    landscape_free(&land);
    return terrain;
}

static Terrain *after_on_flat(double cell_x, double cell_y, const char *op) {
    Terrain *terrain = terrain_of(landscape_flat(130, 100, cell_x, cell_y));
    apply_and_free(&terrain, op_literal(terrain_grid(terrain), "%s", op));
    return terrain;
}

static double sigmoid(double t) {
    return t <= 0 ? 0 : 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
}

static Point random_point(uint64_t *seed) {
    return (Point){20 * random_fraction(seed), 20 * random_fraction(seed),
                   20 * random_fraction(seed)};
}

TEST(a_chord_of_a_capsule_is_that_of_all_its_spheres) {
    uint64_t seed = 1;
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        Capsule capsule = {random_point(&seed), random_point(&seed), 6};
        if (i % 4 == 0) {
            capsule.to = (Point){capsule.from.x, capsule.from.y, capsule.to.z};
        }
        Point line = random_point(&seed);
        Chord wanted = {INFINITY, -INFINITY};
        for (int j = 0; j <= 4000; j++) {
            double x = capsule.from.x + j / 4000.0 * (capsule.to.x - capsule.from.x);
            double y = capsule.from.y + j / 4000.0 * (capsule.to.y - capsule.from.y);
            double z = capsule.from.z + j / 4000.0 * (capsule.to.z - capsule.from.z);
            // NAN where it misses, which fmin() and fmax() pass over.
            double half = sqrt(36 - pow(line.x - x, 2) - pow(line.y - y, 2));
            wanted = (Chord){fmin(wanted.bottom, z - half), fmax(wanted.top, z + half)};
        }
        bool is_hit = wanted.bottom < wanted.top;
        Chord got = capsule_chord(&capsule, line.x, line.y);
        assert_near(got.bottom, is_hit ? wanted.bottom : got.top, 0.001);
        assert_near(got.top, is_hit ? wanted.top : got.bottom, 0.001);
        hits += is_hit;
    }
    assert_in_range(hits, 150, 450);
}

TEST(a_vertical_pull_follows_the_sigmoid_of_the_distance_in_space) {
    Terrain *terrain = after_on_flat(
        2, 3, "{'op': 'pull', 'from': [250, 10, 8], 'to': [250, 10, -12], 'radius': 40}");
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 130; x++) {
            double distance = hypot(hypot(x * 2 - 250, y * 3 - 10), 8);
            assert_near(height_at(terrain, x, y), -20 * sigmoid(1 - distance / 40), 0.0002);
        }
    }
    terrain_free(terrain);
}

// On flat ground, a point that has moved a share of the way has risen by that share.
TEST(a_sideways_pull_keeps_the_top_of_its_overhang) {
    Terrain *terrain = after_on_flat(
        1, 2, "{'op': 'pull', 'from': [50, 100, 0], 'to': [85, 100, 15], 'radius': 20}");
    for (int x = 30; x <= 85; x++) {
        double share = height_at(terrain, x, 50) / 15;
        double came_from = x - 35 * share;
        assert_near(share, sigmoid(1 - (50 - came_from) / 20), 0.005);
        assert_true(came_from <= 50);
    }
    assert_near(height_at(terrain, 85, 50), 15, 0);
    assert_near(height_at(terrain, 88, 50), 0, 0);
    assert_near(terrain_height_stats(terrain).min, 0, 0);
    terrain_free(terrain);
}

// A level pull leaves every point at its height, so a sample that no triangle covered would show.
TEST(a_pull_drags_a_slope_along_with_no_hole_at_edges_or_voids) {
    Landscape land = landscape_flat(60, 60, 1, 1);
    for (int i = 0; i < 60 * 60; i++) {
        land.metres[i] = -(i % 60) / 16.0;
    }
    landscape_fill(&land, (Rect){20, 10, 23, 13}, NAN);
    Terrain *terrain = landscape_terrain(&land);
    apply_and_free(&terrain, op_literal(&land.grid, "{'op': 'pull', 'from': [5, 5, 0], "
                                                    "'to': [30, 5, 0], 'radius': 25}"));
    for (int y = 1; y < 9; y++) {
        assert_near(height_at(terrain, 0, y), 0, 0);
        for (int x = 1; x < 28; x++) {
            assert_true(height_at(terrain, x, y) > *landscape_at(&land, x, y));
        }
    }
    assert_int_equal(terrain_height_stats(terrain).voids, 9);
    terrain_free(terrain);
    landscape_free(&land);
}

TEST(push_ploughs_the_same_furrow_east_and_south) {
    static const double profile[][2] = {{40, -7.3}, {60, -2.4}, {80, 4.3}, {90, 7.0}, {101, 0}};
    Terrain *east = after_on_flat(1, 2,
                                  "{'op': 'push', 'from': [40, 64, 2], 'to': [90, 64, 2], "
                                  "'radius': 10, 'settle': false}");
    Terrain *south = after_on_flat(2, 1,
                                   "{'op': 'push', 'from': [64, 20, 2], 'to': [64, 70, 2], "
                                   "'radius': 10, 'settle': false}");
    for (int i = 0; i < COUNT_OF(profile); i++) {
        int along = (int)profile[i][0];
        assert_near(height_at(east, along, 32), profile[i][1], 0.8);
        assert_near(height_at(south, 32, along - 20), height_at(east, along, 32), 0.001);
    }
    terrain_free(east);
    terrain_free(south);
}

TEST(a_press_leaves_a_bowl_in_a_round_rim) {
    Terrain *terrain = after_on_flat(1, 2,
                                     "{'op': 'push', 'from': [60, 100, 20], "
                                     "'to': [60, 100, 2], 'radius': 10, 'settle': false}");
    assert_near(height_at(terrain, 60, 50), -8, 0);
    assert_true(height_at(terrain, 74, 50) > 1);
    assert_near(height_at(terrain, 60, 43), height_at(terrain, 74, 50), 0.001);
    assert_near(height_at(terrain, 81, 50), 0, 0);
    terrain_free(terrain);
}

TEST(carry_digs_a_bowl_and_drops_a_cone_which_then_settles) {
    Terrain *raw = after_on_flat(1, 1,
                                 "{'op': 'carry', 'from': [30, 50, 0], 'to': [90, 50, 30], "
                                 "'radius': 10, 'settle': false}");
    Terrain *settled = after_on_flat(
        1, 1, "{'op': 'carry', 'from': [30, 50, 0], 'to': [90, 50, 30], 'radius': 10}");
    for (int d = 0; d <= 10; d++) {
        assert_near(height_at(raw, 30 + d, 50), -sqrt(100 - d * d), 0.0002);
        // Half a sphere makes a cone twice as high as its radius.
        assert_near(height_at(raw, 90, 50 + d), 2 * (10 - d), 0.15);
    }
    for (int x = 1; x < 130; x++) {
        assert_near(height_at(settled, x, 50), height_at(settled, x - 1, 50), tan(55 * M_PI / 180));
    }
    terrain_free(raw);
    terrain_free(settled);
}

TEST(with_no_sand_or_nowhere_to_put_it_nothing_changes) {
    Landscape land = landscape_flat(100, 100, 1, 1);
    landscape_fill(&land, (Rect){60, 0, 100, 100}, NAN);
    landscape_fill(&land, (Rect){25, 45, 28, 48}, 9);
    Terrain *terrain = terrain_of(land);
    uint64_t start = terrain_hash(terrain);
    static const char *const ops[] = {
        "{'op': 'carry', 'from': [30, 50, 0], 'to': [80, 50, 0], 'radius': 10}",
        "{'op': 'carry', 'from': [30, 50, 0], 'to': [30, -50, 0], 'radius': 10}",
        "{'op': 'push', 'from': [30, 50, 20], 'to': [40, 50, 20], 'radius': 10}",
        "{'op': 'push', 'from': [-90, -50, 0], 'to': [-70, -50, 0], 'radius': 10}",
    };
    for (int i = 0; i < COUNT_OF(ops); i++) {
        apply_and_free(&terrain, op_literal(terrain_grid(terrain), "%s", ops[i]));
        assert_int_equal(terrain_hash(terrain), start);
    }
    terrain_free(terrain);
}

TEST(push_and_carry_keep_every_step_of_height_at_edges_and_voids) {
    uint64_t seed = 2;
    Landscape land = landscape_flat(90, 70, 2, 3);
    landscape_roughen(&land, 10, &seed);
    landscape_add_voids(&land, 20, &seed);
    Terrain *terrain = terrain_of(land);
    int64_t volume = sum_of_heights(terrain);
    int64_t voids = terrain_height_stats(terrain).voids;
    int changes = 0;
    for (int i = 0; i < 200; i++) {
        uint64_t before = terrain_hash(terrain);
        apply_and_free(&terrain,
                       random_gesture(terrain_grid(terrain), i % 2 ? "push" : "carry", 10, &seed));
        assert_int_equal(sum_of_heights(terrain), volume);
        assert_int_equal(terrain_height_stats(terrain).voids, voids);
        changes += terrain_hash(terrain) != before;
    }
    assert_true(changes > 80);
    terrain_free(terrain);
}

TEST(a_heap_too_high_for_a_sample_is_refused) {
    Terrain *terrain = terrain_of(landscape_flat(9, 9, 1e5, 0.2));
    Op op = op_literal(terrain_grid(terrain), "{'op': 'carry', 'from': [0, 0, 0], "
                                              "'to': [0, -19999.9, 0], 'radius': 20000}");
    Error error;
    assert_false(op_apply(&op, &terrain, NULL, &error));
    assert_int_equal(error.code, ERROR_OUT_OF_BOUNDS);
    op_free(&op);
    terrain_free(terrain);
}

TEST(gestures_that_would_take_too_long_are_refused) {
    Grid grid;
    assert_true(grid_init(&grid, 9000, 9000, 1, 1, &(Error){0}));
    assert_op_refused(&grid, "{'op': 'push', 'from': [0, 0, 0], 'to': [8e3, 8e3, 0], 'radius': 5}",
                      "too large");
    assert_op_refused(&grid, "{'op': 'carry', 'from': [0, 0, 0], 'to': [-1e9, 0, 0], 'radius': 5}",
                      "too large");
    assert_op_refused(&grid, "{'op': 'pull', 'from': [0, 0, 0], 'to': [-9e3, 0, 0], 'radius': 2e3}",
                      "too far");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chord_of_a_capsule_is_that_of_all_its_spheres),
        cmocka_unit_test(a_vertical_pull_follows_the_sigmoid_of_the_distance_in_space),
        cmocka_unit_test(a_sideways_pull_keeps_the_top_of_its_overhang),
        cmocka_unit_test(a_pull_drags_a_slope_along_with_no_hole_at_edges_or_voids),
        cmocka_unit_test(push_ploughs_the_same_furrow_east_and_south),
        cmocka_unit_test(a_press_leaves_a_bowl_in_a_round_rim),
        cmocka_unit_test(carry_digs_a_bowl_and_drops_a_cone_which_then_settles),
        cmocka_unit_test(with_no_sand_or_nowhere_to_put_it_nothing_changes),
        cmocka_unit_test(push_and_carry_keep_every_step_of_height_at_edges_and_voids),
        cmocka_unit_test(a_heap_too_high_for_a_sample_is_refused),
        cmocka_unit_test(gestures_that_would_take_too_long_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
