#include "common/base/memory.h"
#include "common/scenery/plants/polygon.h"
#include "common/scenery/plants/wood.h"
#include "tests/unit/support/recipes.h"

#include "tests/unit/support/expect.h"

#define TREE(fields, ...) recipe_of("{'model': 'tree', " fields "}", __VA_ARGS__)

enum {
    PIXELS = 96
};

// A tree as it is seen from the south, filling the picture.
typedef struct {
    float depths[PIXELS][PIXELS];
    Tint tints[PIXELS][PIXELS];
} Picture;

typedef struct {
    double cover; // the share of the picture
    Tint mean;
    float top, radius;
} Look;

static float turn_of(Vec a, Vec b, Vec c) {
    return vec_cross(vec_sub(b, a), vec_sub(c, a)).z;
}

static void draw_triangle(Picture *picture, Vec a, Vec b, Vec c, Tint tint) {
    int right = (int)lesser(greater(a.x, greater(b.x, c.x)), PIXELS - 1);
    int top = (int)lesser(greater(a.y, greater(b.y, c.y)), PIXELS - 1);
    for (int y = (int)greater(lesser(a.y, lesser(b.y, c.y)), 0); y <= top; y++) {
        for (int x = (int)greater(lesser(a.x, lesser(b.x, c.x)), 0); x <= right; x++) {
            Vec pixel = {(float)x + 0.5f, (float)y + 0.5f, 0};
            bool side = turn_of(a, b, pixel) > 0;
            if (side == (turn_of(b, c, pixel) > 0) && side == (turn_of(c, a, pixel) > 0) &&
                a.z > picture->depths[y][x]) {
                picture->depths[y][x] = a.z;
                picture->tints[y][x] = tint;
            }
        }
    }
}

static Look look_of(SceneryRecipe recipe, SceneryLevel level) {
    SceneryExtent extent = scenery_extent(&recipe);
    SceneryMesh mesh = mesh_of_recipe(recipe, level);
    SceneryShape flat = scenery_mesh_flatten(&mesh);
    Picture *picture = memory_new(1, sizeof *picture);
    Vec scale = {PIXELS / 2.0f / (float)extent.radius, PIXELS / (float)extent.top, 1};
    Look look = {0};
    for (int i = 0; i < flat.triangle_count; i++) {
        Vec corners[3];
        for (int j = 0; j < 3; j++) {
            Vec at = vec_of(flat.vertices[flat.indices[3 * i + j]].position);
            look.top = greater(look.top, at.y);
            look.radius = greater(look.radius, sqrtf(at.x * at.x + at.z * at.z));
            corners[j] = vec_times(vec_add(at, (Vec){(float)extent.radius, 0, 1000}), scale);
        }
        const uint8_t *colour = flat.vertices[flat.indices[3 * i + 1]].colour;
        draw_triangle(picture, corners[0], corners[1], corners[2],
                      (Tint){colour[0], colour[1], colour[2]});
    }
    for (int i = 0; i < PIXELS * PIXELS; i++) {
        look.cover += picture->depths[i / PIXELS][i % PIXELS] > 0;
        look.mean = vec_add(look.mean, picture->tints[i / PIXELS][i % PIXELS]);
    }
    look.mean = vec_scale(look.mean, 1 / (float)look.cover);
    look.cover /= PIXELS * PIXELS;
    free(picture);
    scenery_shape_free(&flat);
    scenery_mesh_free(&mesh);
    return look;
}

TEST(each_level_fills_the_extent_with_the_same_cover_and_colour) {
    for (const char *const *species = species_names; *species; species++) {
        SceneryRecipe recipe = TREE("'species': '%s'", *species);
        SceneryExtent extent = scenery_extent(&recipe);
        Look full = look_of(scenery_recipe_copy(&recipe), SCENERY_FULL);
        for (SceneryLevel level = 0; level < SCENERY_LEVELS; level++) {
            Look look = level ? look_of(scenery_recipe_copy(&recipe), level) : full;
            assert_near(look.top / extent.top, 1, 0.1);
            assert_near(look.radius / extent.radius, 1, 0.25);
            assert_near(look.cover / full.cover, 1, 0.25);
            assert_near(look.mean.y / full.mean.y, 1, 0.12);
        }
        scenery_recipe_free(&recipe);
    }
}

TEST(a_maple_reddens_and_is_then_bare_while_a_spruce_stays_green) {
    const char *seasons[] = {"summer", "autumn", "winter"};
    Look maple[3], spruce[3];
    for (int i = 0; i < 3; i++) {
        maple[i] = look_of(TREE("'species': 'maple', 'season': '%s'", seasons[i]), SCENERY_FULL);
        spruce[i] = look_of(TREE("'species': 'spruce', 'season': '%s'", seasons[i]), SCENERY_FULL);
        assert_true(spruce[i].mean.y > 1.2 * spruce[i].mean.x);
    }
    assert_true(maple[0].mean.y > 1.2 * maple[0].mean.x);
    assert_true(maple[1].mean.x > 2 * maple[1].mean.y);
    assert_true(maple[2].mean.x > maple[2].mean.y && maple[2].cover < 0.55 * maple[0].cover);
    assert_near(spruce[2].cover, spruce[0].cover, 0);
}

static int leaves_of(SceneryRecipe recipe) {
    SceneryMesh mesh = mesh_of_recipe(recipe, SCENERY_FULL);
    int count = mesh.leaf_count;
    scenery_mesh_free(&mesh);
    return count;
}

TEST(any_two_of_leaves_branch_length_and_leaf_spacing_fix_the_third) {
    assert_int_equal(leaves_of(TREE("'leaves': %d, 'branch_length': 3", 1234)), 1234);
    assert_int_equal(leaves_of(TREE("'leaves': %d, 'fullness': 2", 500)), 1000);
    int leaves = leaves_of(TREE("'branch_length': %d, 'leaf_spacing': 0.4", 6));
    assert_near(leaves_of(TREE("'branch_length': %d, 'leaf_spacing': 0.2", 6)), 2 * leaves, 1);
    assert_near(leaves_of(TREE("'branch_length': %d, 'leaf_spacing': 0.4", 3)), leaves / 2.0, 1);

    SceneryRecipe recipe = TREE("'leaves': %d, 'leaf_spacing': 0.4, 'leaf_size': 0.5", leaves);
    assert_near(scenery_extent(&recipe).radius, 6.5, 0.01);
    scenery_recipe_free(&recipe);
}

TEST(the_twigs_are_about_as_long_as_the_leaf_spacing_supposes) {
    for (int i = 0; species_names[i]; i++) {
        Plant plant = plant_of(species_table[i], 1, species_table[i]->height, SEASON_SUMMER);
        Wood wood = wood_grow(&plant, SCENERY_COARSE);
        assert_near(wood.twig_length / (plant.reach * plant_twig_ratio(&plant)), 1, 0.25);
        scenery_shape_free(&wood.solid.shape);
        free(wood.twigs);
    }
}

static int solid_triangles_of(SceneryRecipe recipe) {
    SceneryMesh mesh = mesh_of_recipe(recipe, SCENERY_FULL);
    int count = mesh.solid.triangle_count;
    scenery_mesh_free(&mesh);
    return count;
}

TEST(closer_branches_fruit_and_flowers_each_add_their_parts) {
    int plain = solid_triangles_of(TREE("'branch_spacing': %g", 0.5));
    assert_true(solid_triangles_of(TREE("'branch_spacing': %g", 0.25)) > 1.5 * plain);
    assert_int_equal(solid_triangles_of(TREE("'branch_spacing': 0.5, 'fruit': %d", 10)),
                     plain + 200);
    assert_int_equal(solid_triangles_of(TREE("'branch_spacing': 0.5, 'flowers': %d", 10)),
                     plain + 50);
}

TEST(a_trunk_follows_the_profile_that_it_is_given) {
    SceneryMesh mesh = mesh_of_recipe(
        TREE(
            "'species': 'spruce', 'height': %d, 'trunk_profile': [[0.5, 0], [2, 0.05], [0.3, 0.1]]",
            20),
        SCENERY_FULL);
    int on_bulge = 0;
    for (int i = 0; i < mesh.solid.vertex_count; i++) {
        Vec at = vec_of(mesh.solid.vertices[i].position);
        on_bulge += fabsf(at.y - 1) < 0.1f && fabsf(sqrtf(at.x * at.x + at.z * at.z) - 2) < 0.05f;
    }
    assert_true(on_bulge >= 12);
    scenery_mesh_free(&mesh);
}

TEST(a_leaf_has_the_outline_that_it_is_given) {
    SceneryMesh mesh = mesh_of_recipe(
        TREE("'species': '%s', 'leaf_outline': [[0, 0], [6, 6], [0, 10], [-6, 6], [0, 5]]", "palm"),
        SCENERY_FULL);
    assert_int_equal(mesh.element.triangle_count, 3);
    assert_near(mesh.element.vertices[3].position[0], -0.6, 1e-6);
    assert_near(mesh.element.vertices[4].position[1], 0.5, 1e-6);
    scenery_mesh_free(&mesh);
}

static double area_of(const Point *corners, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum +=
            corners[i].x * corners[(i + 1) % count].y - corners[i].y * corners[(i + 1) % count].x;
    }
    return sum / 2;
}

// On a small grid, so that corners often lie in line.
TEST(the_triangles_of_any_simple_polygon_cover_it_exactly) {
    uint64_t random = 3;
    for (int found = 0; found < 2000;) {
        Point corners[8];
        int count = 4 + found % 5;
        for (int i = 0; i < count; i++) {
            corners[i].x = (double)(random_next(&random) % 6);
            corners[i].y = (double)(random_next(&random) % 6);
        }
        if (!polygon_is_simple(corners, count)) {
            continue;
        }
        int triangles[6][3];
        polygon_triangulate(corners, count, triangles);
        double covered = 0;
        for (int i = 0; i < count - 2; i++) {
            const int *at = triangles[i];
            covered += fabs(area_of((Point[]){corners[at[0]], corners[at[1]], corners[at[2]]}, 3));
        }
        assert_near(covered, fabs(area_of(corners, count)), 0);
        found++;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_fills_the_extent_with_the_same_cover_and_colour),
        cmocka_unit_test(a_maple_reddens_and_is_then_bare_while_a_spruce_stays_green),
        cmocka_unit_test(any_two_of_leaves_branch_length_and_leaf_spacing_fix_the_third),
        cmocka_unit_test(the_twigs_are_about_as_long_as_the_leaf_spacing_supposes),
        cmocka_unit_test(closer_branches_fruit_and_flowers_each_add_their_parts),
        cmocka_unit_test(a_trunk_follows_the_profile_that_it_is_given),
        cmocka_unit_test(a_leaf_has_the_outline_that_it_is_given),
        cmocka_unit_test(the_triangles_of_any_simple_polygon_cover_it_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
