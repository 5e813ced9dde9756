#include "common/base/memory.h"
#include "common/ops/landscape/recipe.h"
#include "common/terrain/samples.h"
#include "common/terrain/underfoot.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"

#include "tests/unit/support/wire.h"

enum {
    SIDE = 225,
    MIDDLE = SIDE / 2
};

#define CELL 0.0036
#define CENTRE (MIDDLE * CELL)

static void paint(Terrain **terrain, const char *material, double strength) {
    apply_and_free(terrain, op_literal(terrain_grid(*terrain),
                                       "{'op': 'paint', 'at': [[0, 0]], 'inner': 999, 'outer': 999,"
                                       " 'material': '%s', 'strength': %f}",
                                       material, strength));
}

static Terrain *ground_of(const char *material, double scale) {
    Grid grid;
    assert_true(grid_init(&grid, SIDE, SIDE, CELL * scale, CELL * scale, &(Error){0}));
    Terrain *terrain = terrain_new(&grid);
    paint(&terrain, material, 1);
    return terrain;
}

typedef struct {
    double depth;        // of the deepest place
    double taken, given; // sums of the changes, down and up
    double given_south;
    Rect dent;
} Print;

static Print step(Terrain **terrain, const char *fields) {
    const Grid *grid = terrain_grid(*terrain);
    Terrain *before = terrain_copy(*terrain);
    double centre = MIDDLE * grid->cell_x;
    apply_and_free(terrain, op_literal(grid, "{'op': 'footstep', 'at': [[%f, %f]], %s}", centre,
                                       centre, fields));
    Print print = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double rise = height_at(*terrain, x, y) - height_at(before, x, y);
            print.depth = fmax(print.depth, -rise);
            print.taken += fmax(-rise, 0);
            print.given += fmax(rise, 0);
            print.given_south += y > MIDDLE ? fmax(rise, 0) : 0;
            print.dent = rise < 0 ? rect_union(print.dent, (Rect){x, y, x + 1, y + 1}) : print.dent;
        }
    }
    terrain_free(before);
    return print;
}

static Print first_print(const char *material, const char *fields) {
    Terrain *terrain = ground_of(material, 1);
    Print print = step(&terrain, fields);
    terrain_free(terrain);
    return print;
}

static Underfoot under_centre(const Terrain *terrain) {
    Underfoot underfoot;
    assert_true(underfoot_at(terrain, CENTRE, CENTRE, 0.02, &underfoot, &(Error){0}));
    return underfoot;
}

TEST(each_material_sinks_and_compresses_as_the_manual_says) {
    static const struct {
        const char *name;
        double depth, compressed;
    } materials[] = {{"snow", 0.05, 0.9},  {"mud", 0.025, 0.5},  {"sand", 0.01, 0},
                     {"gravel", 0.008, 0}, {"dirt", 0.005, 0.7}, {"grass", 0.004, 1},
                     {"natural", 0.004, 1}};
    for (int i = 0; i < COUNT_OF(materials); i++) {
        Print print = first_print(materials[i].name, "'heading': 20");
        assert_near(print.depth, materials[i].depth, 0.1 * materials[i].depth);
        assert_near(1 - print.given / print.taken, materials[i].compressed, 0.03);
    }
    Terrain *rock = ground_of("rock", 1);
    uint64_t hash = terrain_hash(rock);
    step(&rock, "'force': 5000");
    assert_int_equal(terrain_hash(rock), hash);
    paint(&rock, "snow", 0.5);
    assert_near(step(&rock, "'force': 700").depth, 0.025, 0.002);
    terrain_free(rock);
}

TEST(a_print_has_the_size_of_a_shoe_and_a_heel_deeper_than_its_arch) {
    Terrain *snow = ground_of("snow", 1);
    Print print = step(&snow, "'heading': 90, 'length': 0.3");
    assert_near(rect_width(print.dent) * CELL, 0.3, 0.01);
    assert_near(rect_height(print.dent) * CELL, 0.37 * 0.3, 0.01);
    assert_true(height_at(snow, MIDDLE - 28, MIDDLE) < 1.3 * height_at(snow, MIDDLE - 12, MIDDLE));
    terrain_free(snow);
}

TEST(a_left_print_is_the_mirror_of_a_right_one) {
    Terrain *left = ground_of("grass", 1);
    Terrain *right = terrain_copy(left);
    step(&left, "'side': 'left'");
    step(&right, "'side': 'right'");
    assert_int_not_equal(terrain_hash(left), terrain_hash(right));
    for (int i = 0; i < SIDE * SIDE; i += 7) {
        assert_near(height_at(left, i % SIDE, i / SIDE),
                    height_at(right, SIDE - 1 - i % SIDE, i / SIDE), 5e-5);
    }
    terrain_free(left);
    terrain_free(right);
}

TEST(depth_follows_force_and_scale_and_the_mound_follows_velocity) {
    assert_near(first_print("snow", "'force': 140").depth, 0.01, 0.0005);
    assert_near(first_print("snow", "'force': 1400").depth, 0.1, 0.005);
    Terrain *landscape = ground_of("snow", 500);
    assert_near(step(&landscape, "'scale': 500").depth, 25, 1);
    terrain_free(landscape);
    Print still = first_print("sand", "'heading': 90");
    Print sliding = first_print("sand", "'heading': 90, 'velocity': [0, 1.5]");
    assert_near(still.given_south / still.given, 0.5, 0.02);
    assert_true(sliding.given_south / sliding.given > 0.7);
}

TEST(snow_packs_until_it_is_painted_afresh) {
    Terrain *snow = ground_of("snow", 1);
    double first = step(&snow, "'force': 700").depth;
    assert_int_equal(under_centre(snow).material, MATERIAL_SNOW);
    assert_true(under_centre(snow).packing > 0.6);
    assert_true(step(&snow, "'force': 700").depth < 0.4 * first);
    paint(&snow, "snow", 1);
    assert_near(under_centre(snow).packing, 0, 0);
    assert_near(under_centre(snow).shares[MATERIAL_SNOW], 1, 0);
    assert_true(step(&snow, "'force': 700").depth > 0.7 * first);
    terrain_free(snow);
}

static void trample(Terrain **terrain, int steps, double spread, uint64_t *seed) {
    for (int i = 0; i < steps; i++) {
        double x = CENTRE + spread * (2 * random_fraction(seed) - 1);
        double y = CENTRE + spread * (2 * random_fraction(seed) - 1);
        int heading = random_below(seed, 360);
        int speed = random_below(seed, 5) - 2;
        apply_and_free(terrain, op_literal(terrain_grid(*terrain),
                                           "{'op': 'footstep', 'at': [[%f, %f]], 'heading': %d,"
                                           " 'velocity': [%d, 0.2]}",
                                           x, y, heading, speed));
    }
}

// The cells are coarse, so that the crowd can be large.
TEST(a_crowd_digs_no_pit_and_raises_no_hill) {
    static const struct {
        const char *name;
        double deepest, highest;
    } materials[] = {{"snow", 0.15, 0.05}, {"sand", 0.08, 0.06}, {"mud", 0.08, 0.06}};
    for (int i = 0; i < COUNT_OF(materials); i++) {
        Terrain *terrain = ground_of(materials[i].name, 4);
        trample(&terrain, 800, 0.05, &(uint64_t){1});
        assert_true(terrain_height_stats(terrain).min > -materials[i].deepest);
        assert_true(terrain_height_stats(terrain).max < materials[i].highest);
        terrain_free(terrain);
    }
}

TEST(sand_and_gravel_keep_their_volume_by_edges_and_voids) {
    uint64_t seed = 2;
    Landscape land = landscape_flat(SIDE, SIDE, CELL, CELL);
    landscape_roughen(&land, 0.05, &seed);
    landscape_add_voids(&land, 10, &seed);
    Terrain *terrain = landscape_terrain(&land);
    paint(&terrain, "sand", 1);
    paint(&terrain, "gravel", 0.4);
    int64_t volume = sum_of_heights(terrain);
    uint64_t hash = terrain_hash(terrain);
    trample(&terrain, 60, 0.55, &seed);
    assert_int_not_equal(terrain_hash(terrain), hash);
    assert_int_equal(sum_of_heights(terrain), volume);
    terrain_free(terrain);
    landscape_free(&land);
}

TEST(a_wipe_leaves_what_editors_would_have_made_had_nobody_walked) {
    static const char *const edits[] = {
        "{'op': 'raise', 'at': [[0.4, 0.4]], 'outer': 0.3, 'amount': 0.1}",
        "{'op': 'level', 'at': [[0.35, 0.4]], 'inner': 0.1, 'outer': 0.15, 'height': 0.02}",
        "{'op': 'paint', 'at': [[0.5, 0.4]], 'outer': 0.2, 'material': 'mud'}",
        "{'op': 'smooth', 'at': [[0.45, 0.45]], 'outer': 0.1}",
    };
    uint64_t seed = 3;
    Terrain *walked = ground_of("snow", 1);
    Terrain *untouched = terrain_copy(walked);
    for (int i = 0; i < COUNT_OF(edits); i++) {
        trample(&walked, 8, 0.2, &seed);
        apply_literal(&walked, edits[i]);
        apply_literal(&untouched, edits[i]);
    }
    Terrain *refilled = terrain_copy(walked);
    apply_literal(&walked, "{'op': 'wipe'}");
    assert_int_equal(terrain_hash(walked), terrain_hash(untouched));
    int turns = 0;
    for (; terrain_hash(refilled) != terrain_hash(untouched) && turns < 99; turns++) {
        apply_literal(&refilled, "{'op': 'refill'}");
    }
    assert_in_range(turns, 10, 25);
    terrain_free(walked);
    terrain_free(refilled);
    terrain_free(untouched);
}

TEST(a_refill_takes_its_share_within_its_turned_rectangle) {
    Terrain *snow = ground_of("snow", 1);
    step(&snow, "'heading': 45");
    double in_heel = height_at(snow, MIDDLE - 20, MIDDLE + 20);
    double in_toe = height_at(snow, MIDDLE + 20, MIDDLE - 20);
    apply_literal(&snow,
                  "{'op': 'refill', 'centre': [0.5, 0.3], 'size': [0.05, 0.2], 'heading': 45,"
                  " 'share': 0.25}");
    assert_true(in_heel < -0.03 && in_toe < -0.03);
    assert_near(height_at(snow, MIDDLE - 20, MIDDLE + 20), in_heel, 0);
    assert_near(height_at(snow, MIDDLE + 20, MIDDLE - 20), 0.75 * in_toe, 2e-5);
    assert_op_refused(terrain_grid(snow), "{'op': 'wipe', 'size': 1}", "both 'centre' and 'size'");
    assert_op_refused(terrain_grid(snow), "{'op': 'footstep', 'at': [[0, 0]], 'scale': 99}",
                      "'scale' must be at most");
    terrain_free(snow);
}

TEST(the_floor_preset_is_dry_and_life_size_with_four_materials_under_the_floor) {
    Recipe recipe;
    params_reset(recipe_params, &recipe);
    recipe.size[0] = recipe.size[1] = 257;
    while (strcmp(params_find(recipe_params, "preset")->choices[++recipe.preset], "floor") != 0) {
    }
    Terrain *terrain = recipe_make(&recipe, NULL, &(Error){0});
    assert_near(terrain_grid(terrain)->cell_x, CELL, 0);
    assert_int_equal(terrain_setting(terrain, SETTING_WATER), SAMPLE_VOID);
    Underfoot under;
    assert_true(underfoot_at(terrain, 128 * CELL, 128 * CELL, 64 * CELL, &under, &(Error){0}));
    assert_int_equal(under.material, MATERIAL_SNOW);
    assert_true(under.shares[MATERIAL_SAND] > 0.05 && under.shares[MATERIAL_GRAVEL] > 0.05 &&
                under.shares[MATERIAL_MUD] > 0.05);
    terrain_free(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_material_sinks_and_compresses_as_the_manual_says),
        cmocka_unit_test(a_print_has_the_size_of_a_shoe_and_a_heel_deeper_than_its_arch),
        cmocka_unit_test(a_left_print_is_the_mirror_of_a_right_one),
        cmocka_unit_test(depth_follows_force_and_scale_and_the_mound_follows_velocity),
        cmocka_unit_test(snow_packs_until_it_is_painted_afresh),
        cmocka_unit_test(a_crowd_digs_no_pit_and_raises_no_hill),
        cmocka_unit_test(sand_and_gravel_keep_their_volume_by_edges_and_voids),
        cmocka_unit_test(a_wipe_leaves_what_editors_would_have_made_had_nobody_walked),
        cmocka_unit_test(a_refill_takes_its_share_within_its_turned_rectangle),
        cmocka_unit_test(the_floor_preset_is_dry_and_life_size_with_four_materials_under_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
