// The `road` operation, and the design of roads and rivers.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/ops/outline.h"
#include "common/ops/road/road.h"
#include "common/road/design.h"
#include "common/road/earthworks.h"
#include "common/road/line.h"
#include "common/road/profile.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"
#include "proto/params_json.h"
#include "tests/unit/support/ops.h"

#include "tests/unit/support/wire.h"

static Terrain *flat_ground(void) {
    Grid grid;
    assert_true(grid_init(&grid, 200, 150, 1, 1, &(Error){0}));
    return terrain_new(&grid);
}

static Terrain *hills(int seed) {
    Terrain *terrain = flat_ground();
    apply_and_free(&terrain, op_literal(terrain_grid(terrain),
                                        "{'op': 'generate', 'seed': %d, 'min': 0, 'max': 25, "
                                        "'wavelength': 60}",
                                        seed));
    return terrain;
}

static bool try_design(const Terrain *terrain, const char *fields, Op *op, Error *error) {
    json_t *json = json_literal(fields);
    RoadBrief brief;
    assert_true(params_from_json(road_brief_params, json, NULL, &brief, error));
    bool is_designed = road_design(terrain, &brief, op, error);
    params_free(road_brief_params, &brief);
    json_decref(json);
    return is_designed;
}

static Op design(const Terrain *terrain, const char *fields) {
    Op op;
    Error error;
    if (!try_design(terrain, fields, &op, &error)) {
        fail_msg("%s: %s", fields, error.message);
    }
    return op;
}

static const Points *path_of(const Op *op) {
    return &((const Road *)op->args)->path;
}

static int cover_at(const Terrain *terrain, Material material, int x, int y) {
    int32_t packed;
    assert_true(terrain_read(terrain, material_layer(material), (Rect){x, y, x + 1, y + 1}, &packed,
                             &(Error){0}));
    return (int)((uint32_t)packed >> material_shift(material) & FULL_COVER);
}

TEST(the_bed_takes_the_height_and_the_material_and_the_shoulder_blends) {
    Terrain *terrain = flat_ground();
    apply_literal(&terrain, "{'op': 'road', 'path': [[20, 70, 4], [120, 70, 14]], 'width': 6, "
                            "'shoulder': 8, 'material': 'gravel'}");
    for (int x = 20; x <= 120; x += 10) {
        double bed = 4 + (x - 20) / 10.0;
        assert_near(height_at(terrain, x, 67), bed, 0.01);
        assert_near(height_at(terrain, x, 73), bed, 0.01);
        assert_near(height_at(terrain, x, 77), bed / 2, 0.01);
        assert_near(height_at(terrain, x, 81), 0, 0);
        assert_int_equal(cover_at(terrain, MATERIAL_GRAVEL, x, 72), FULL_COVER);
        assert_int_equal(cover_at(terrain, MATERIAL_GRAVEL, x, 74), 0);
    }
    terrain_free(terrain);
}

TEST(a_hairpin_leaves_no_cliff_between_its_legs) {
    Terrain *terrain = flat_ground();
    apply_literal(&terrain, "{'op': 'road', 'path': [[20, 60, 0], [150, 60, 5], [150, 80, 5], "
                            "[20, 80, 10]], 'width': 4, 'shoulder': 30}");
    assert_near(height_at(terrain, 20, 60), 0, 0.01);
    assert_near(height_at(terrain, 20, 80), 10, 0.01);
    for (int y = 60; y < 80; y++) {
        assert_near(height_at(terrain, 20, y + 1), height_at(terrain, 20, y), 2);
    }
    terrain_free(terrain);
}

TEST(a_road_reaches_only_what_lies_beside_it) {
    Terrain *terrain = flat_ground();
    Op op = op_literal(terrain_grid(terrain),
                       "{'op': 'road', 'path': [[0, 0, 1], [100, 100, 1]], 'width': 4}");
    assert_true(op_reaches(&op, 50, 51));
    assert_false(op_reaches(&op, 90, 10));
    op_free(&op);
    terrain_free(terrain);
}

TEST(the_earthworks_are_those_of_a_prism) {
    Terrain *terrain = flat_ground();
    Op op =
        op_literal(terrain_grid(terrain), "{'op': 'road', 'path': [[-50, 70, 2], [250, 70, 2]], "
                                          "'width': 5, 'shoulder': 6}");
    Earthworks works;
    assert_true(earthworks_of(&op, terrain, &works, NULL, &(Error){0}));
    assert_near(works.fill, 200 * 2 * (5 + 6), 5);
    assert_near(works.highest_fill, 2, 0);
    assert_near(works.steepest_slope, 0, 0);
    assert_near(works.cut, 0, 0);
    assert_int_equal(sum_of_heights(terrain), 0);
    op_free(&op);
    terrain_free(terrain);
}

static double distance_to(const Op *op, double x, double y) {
    double least = INFINITY;
    for (int i = 0; i < road_piece_count(op->args); i++) {
        Segment piece = road_piece(op->args, i);
        least = fmin(least, segment_nearest(&piece, x, y).distance);
    }
    return least;
}

TEST(a_road_curves_through_its_points_within_its_grade_and_meets_the_ground) {
    uint64_t seed = 5;
    for (int round = 0; round < 20; round++) {
        Terrain *terrain = hills(round);
        int x = 60 + random_below(&seed, 80);
        int y = 10 + random_below(&seed, 130);
        int grade = 14 + random_below(&seed, 10);
        char *fields = text_format("{'through': [[5, 70], [%d, %d], [195, 80]], 'max_grade': %d, "
                                   "'smoothing': %d}",
                                   x, y, grade, random_below(&seed, 3) * 20);
        Op op = design(terrain, fields);
        const Points *path = path_of(&op);
        assert_near(distance_to(&op, x, y), 0, 0.2);
        assert_true(100 * profile_steepest_slope(path) <= grade);
        assert_near(path->items[0].z, height_at(terrain, 5, 70), 0.001);
        assert_near(path->items[path->count - 1].z, height_at(terrain, 195, 80), 0.001);

        Earthworks works;
        assert_true(earthworks_of(&op, terrain, &works, NULL, &(Error){0}));
        int64_t before = sum_of_heights(terrain);
        apply_and_free(&terrain, op);
        double gain =
            grid_metres(terrain_grid(terrain), (double)(sum_of_heights(terrain) - before));
        assert_near(works.fill - works.cut, gain, 1e-6);
        free(fields);
        terrain_free(terrain);
    }
}

TEST(smoothing_evens_the_grade) {
    Terrain *terrain = hills(1);
    Op rough = design(terrain, "{'through': [[5, 70], [195, 80]], 'smoothing': 0}");
    Op even = design(terrain, "{'through': [[5, 70], [195, 80]], 'smoothing': 150}");
    assert_true(profile_steepest_slope(path_of(&even)) <
                profile_steepest_slope(path_of(&rough)) / 2);
    op_free(&rough);
    op_free(&even);
    terrain_free(terrain);
}

TEST(a_river_only_cuts_and_never_climbs) {
    for (int seed = 0; seed < 10; seed++) {
        Terrain *terrain = hills(seed);
        bool flows_east = height_at(terrain, 5, 70) >= height_at(terrain, 195, 70);
        Op op = design(terrain, "{'kind': 'river', 'through': [[5, 70], [195, 70]], 'width': 9}");
        Earthworks works;
        assert_true(earthworks_of(&op, terrain, &works, NULL, &(Error){0}));
        assert_near(works.fill, 0, 0);
        apply_and_free(&terrain, op);
        for (int x = 5; x < 195; x++) {
            double rise = height_at(terrain, x + 1, 70) - height_at(terrain, x, 70);
            assert_true((flows_east ? rise : -rise) <= 0.01);
        }
        assert_int_equal(cover_at(terrain, MATERIAL_MUD, 100, 70), FULL_COVER);
        terrain_free(terrain);
    }
}

TEST(a_road_crosses_water_on_a_causeway) {
    Terrain *terrain = flat_ground();
    apply_literal(&terrain, "{'op': 'raise', 'at': [[100, 70]], 'outer': 60, 'amount': -20}");
    apply_literal(&terrain, "{'op': 'water', 'level': -3}");
    apply_and_free(&terrain, design(terrain, "{'through': [[5, 70], [195, 70]]}"));
    assert_near(height_at(terrain, 100, 70), -2, 0.01);
    terrain_free(terrain);
}

TEST(a_route_is_eased_unless_its_grade_needs_every_corner) {
    Terrain *terrain = flat_ground();
    apply_literal(&terrain, "{'op': 'ramp', 'from': [0, 0, 0], 'to': [0, 149, 149], 'inner': 300, "
                            "'outer': 301}");
    const char *zigzag = "'along': [[10, 10], [20, 11], [10, 12], [20, 13], [10, 14]]";
    char *free_fields = text_format("{%s}", zigzag);
    char *tight_fields = text_format("{%s, 'max_grade': 10}", zigzag);
    Op eased = design(terrain, free_fields);
    Op tight = design(terrain, tight_fields);
    assert_true(line_length(path_of(&eased)) < 38);
    assert_near(line_length(path_of(&tight)), 4 * sqrt(101), 0.05);
    assert_true(profile_steepest_slope(path_of(&tight)) <= 0.1);
    op_free(&eased);
    op_free(&tight);
    free(free_fields);
    free(tight_fields);
    terrain_free(terrain);
}

TEST(switchbacks_are_not_traded_for_an_embankment_and_their_overlap_is_measured) {
    Terrain *terrain = flat_ground();
    apply_literal(&terrain,
                  "{'op': 'ramp', 'from': [0, 100, 0], 'to': [0, 149, 24.5], 'inner': 300, "
                  "'outer': 301}");
    apply_literal(&terrain, "{'op': 'road', 'path': [[0, 0, 0], [199, 0, 0]], 'width': 200}");
    Buffer along = {0};
    for (int y = 100; y <= 130; y++) {
        char *corner = text_format(", [%d, %d]", 50 + y % 2 * 4, y);
        buffer_append(&along, corner, strlen(corner));
        free(corner);
    }
    char *fields = text_format("{'along': [[50, 0]%.*s], 'max_grade': 13, 'width': 2}",
                               (int)along.size, along.bytes);
    Op op = design(terrain, fields);
    Earthworks works;
    assert_true(earthworks_of(&op, terrain, &works, NULL, &(Error){0}));
    assert_true(works.highest_fill < 2);
    assert_true(works.steepest_slope > 0.2 && works.steepest_at.y >= 100);
    op_free(&op);
    free(fields);
    buffer_free(&along);
    terrain_free(terrain);
}

TEST(a_design_that_cannot_be_says_why) {
    static const struct {
        const char *fields, *words;
        ErrorCode code;
    } cases[] = {
        {"{}", "either", ERROR_INVALID},
        {"{'through': [[5, 5]], 'along': [[9, 9]]}", "either", ERROR_INVALID},
        {"{'through': [[5, 5], [5, 5]]}", "two or more points", ERROR_INVALID},
        {"{'through': [[5, 5], [900, 5]]}", "900,5, is outside the world", ERROR_INVALID},
        {"{'through': [[5, 5], [100, 70]]}", "100,70, is on a void", ERROR_INVALID},
        {"{'through': [[5, 70], [195, 70]]}", "cross a void", ERROR_INVALID},
        {"{'through': [[30, 20], [60, 20]], 'max_grade': 5}", "takes a grade of 33.3%",
         ERROR_NO_ROUTE},
        {"{'through': [[5, 5], [9, 9]], 'kind': 'river', 'max_grade': 5}", "is for roads",
         ERROR_INVALID},
    };
    Terrain *terrain = flat_ground();
    apply_literal(&terrain, "{'op': 'raise', 'at': [[30, 20]], 'outer': 9, 'amount': 10}");
    int32_t voids[25];
    for (int i = 0; i < COUNT_OF(voids); i++) {
        voids[i] = SAMPLE_VOID;
    }
    Error error;
    assert_true(terrain_write(terrain, LAYER_HEIGHT, (Rect){98, 68, 103, 73}, voids, &error));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Op op;
        assert_false(try_design(terrain, cases[i].fields, &op, &error));
        assert_error_says(&error, cases[i].code, cases[i].words);
    }
    terrain_free(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bed_takes_the_height_and_the_material_and_the_shoulder_blends),
        cmocka_unit_test(a_hairpin_leaves_no_cliff_between_its_legs),
        cmocka_unit_test(a_road_reaches_only_what_lies_beside_it),
        cmocka_unit_test(the_earthworks_are_those_of_a_prism),
        cmocka_unit_test(a_road_curves_through_its_points_within_its_grade_and_meets_the_ground),
        cmocka_unit_test(smoothing_evens_the_grade),
        cmocka_unit_test(a_river_only_cuts_and_never_climbs),
        cmocka_unit_test(a_road_crosses_water_on_a_causeway),
        cmocka_unit_test(a_route_is_eased_unless_its_grade_needs_every_corner),
        cmocka_unit_test(
            switchbacks_are_not_traded_for_an_embankment_and_their_overlap_is_measured),
        cmocka_unit_test(a_design_that_cannot_be_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
