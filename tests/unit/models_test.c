// What holds for every scenery model.
#include "common/base/memory.h"
#include "common/scenery/builder.h"
#include "tests/unit/support/recipes.h"

#include <inttypes.h>

#include "tests/unit/support/expect.h"

enum {
    RANDOM_RECIPES = 60 // of each model
};

// 1 if there is no such parameter.
static int choice_count(const Param *param) {
    int count = 1;
    while (param && param->choices[count]) {
        count++;
    }
    return count;
}

static void choose(SceneryRecipe *recipe, const Param *param, int choice) {
    if (param) {
        *(int *)((char *)recipe->args + param->offset) = choice;
    }
}

// Of every kind, in every season, at every level.
static uint64_t hash_of_model(const SceneryModel *model, int64_t seed) {
    const Param *species = params_find(model->params, "species");
    const Param *kind = species ? species : params_find(model->params, "kind");
    const Param *season = params_find(model->params, "season");
    SceneryRecipe recipe = scenery_recipe_new(model);
    *scenery_recipe_seed(&recipe) = seed;
    int seasons = choice_count(season);
    uint64_t hash = 0;
    for (int i = 0; i < seasons * choice_count(kind); i++) {
        choose(&recipe, kind, i / seasons);
        choose(&recipe, season, i % seasons);
        for (SceneryLevel level = 0; level < SCENERY_LEVELS; level++) {
            SceneryMesh mesh = scenery_build(&recipe, level);
            hash = mix64(hash + scenery_mesh_hash(&mesh));
            scenery_mesh_free(&mesh);
        }
    }
    scenery_recipe_free(&recipe);
    return hash;
}

// A released model never changes: add a version instead, and its row here.
TEST(every_model_builds_what_it_always_has) {
    static const struct {
        const char *name;
        int version;
        uint64_t hash;
    } golden[] = {
        {"tree", 1, 0xcdcb49cedf924918}, {"bush", 1, 0xa15d48bd0eea40ac},
        {"rock", 1, 0x4981eb2ac35d14c3}, {"stump", 1, 0x5bbb31caf2a499ee},
        {"crop", 1, 0x06ede1d79081eb78}, {"building", 1, 0xe5cc96a79f72d209},
    };
    int changed = 0;
    for (int i = 0; i < COUNT_OF(golden); i++) {
        uint64_t hash = hash_of_model(scenery_model_find(golden[i].name, golden[i].version), 7);
        if (hash != golden[i].hash) {
            print_error("%s is now 0x%016" PRIx64 "\n", golden[i].name, hash);
            changed++;
        }
    }
    assert_int_equal(changed, 0);
    assert_null(scenery_models[COUNT_OF(golden)]);
}

TEST(the_same_seed_gives_the_same_mesh_and_another_seed_another) {
    for (const SceneryModel *const *model = scenery_models; *model; model++) {
        uint64_t hashes[8];
        for (int i = 0; i < COUNT_OF(hashes); i++) {
            SceneryMesh mesh = mesh_of_recipe(
                recipe_of("{'model': '%s', 'seed': %d}", (*model)->name, i / 2), SCENERY_FULL);
            hashes[i] = scenery_mesh_hash(&mesh);
            scenery_mesh_free(&mesh);
            for (int j = 0; j < i; j++) {
                assert_int_equal(hashes[i] == hashes[j], i / 2 == j / 2);
            }
        }
    }
}

static double share_facing_out(const SceneryShape *shape) {
    int count = 0;
    for (int i = 0; i < shape->triangle_count; i++) {
        const SceneryVertex *a = &shape->vertices[shape->indices[3 * i]];
        Vec at = vec_of(a->position);
        Vec b = vec_of(shape->vertices[shape->indices[3 * i + 1]].position);
        Vec c = vec_of(shape->vertices[shape->indices[3 * i + 2]].position);
        count +=
            vec_dot(vec_cross(vec_sub(b, at), vec_sub(c, at)), unpack_direction(a->normal)) >= 0;
    }
    return (double)count / shape->triangle_count;
}

TEST(solid_triangles_are_anticlockwise_from_outside) {
    static const char *const recipes[] = {
        "'tree', 'species': 'birch', 'fruit': 100, 'flowers': 100",
        "'rock'",
        "'stump'",
        "'crop'",
        "'building', 'kind': 'barn'",
        "'building', 'kind': 'church'"};
    for (int i = 0; i < COUNT_OF(recipes) * SCENERY_LEVELS; i++) {
        SceneryMesh mesh = mesh_of_recipe(recipe_of("{'model': %s}", recipes[i / SCENERY_LEVELS]),
                                          i % SCENERY_LEVELS);
        assert_near(share_facing_out(&mesh.solid), 1, 0.005);
        scenery_mesh_free(&mesh);
    }
}

// Often at a limit, and more often small than large.
static json_t *random_number(const Param *param, uint64_t *random) {
    double share = clamp(1.2 * random_fraction(random) - 0.1, 0, 1);
    return json_real(
        clamp(param->min + pow(share, 4) * (param->max - param->min), param->min, param->max));
}

// A star for an outline, and for a profile any radii up the trunk.
static json_t *random_points(const Param *param, uint64_t *random) {
    json_t *points = json_array();
    int count = 3 + (int)(random_next(random) % (param->most - 2));
    for (int i = 0; i < count; i++) {
        double size = 0.01 + pow(random_fraction(random), 3) * 9;
        Vec corner = vec_scale(heading_of(i, count), (float)size);
        json_array_append_new(points, param->min < 0
                                          ? json_pack("[f, f]", corner.x, corner.z)
                                          : json_pack("[f, f]", size, i / (count - 1.0)));
    }
    return points;
}

static json_t *random_field(const Param *param, uint64_t *random) {
    switch (param->type) {
    case PARAM_CHOICE:
        return json_string(param->choices[random_next(random) % choice_count(param)]);
    case PARAM_INTEGER:
        return json_integer((json_int_t)(random_next(random) >> 11));
    case PARAM_TEXT:
        return json_string(random_next(random) % 2 ? "#000000" : "#FFffFF");
    case PARAM_POINTS:
        return random_points(param, random);
    default:
        return random_next(random) % 4 ? random_number(param, random)
                                       : json_pack("[f, f]", param->min, param->max);
    }
}

static SceneryRecipe random_recipe(const SceneryModel *model, uint64_t *random) {
    json_t *json = json_pack("{s:s}", "model", model->name);
    for (const Param *param = model->params; param->name; param++) {
        if (random_next(random) % 2 || param->type == PARAM_CHOICE ||
            param->type == PARAM_INTEGER) {
            json_object_set_new(json, param->name, random_field(param, random));
        }
    }
    if (json_object_get(json, "leaves") && json_object_get(json, "branch_length")) {
        json_object_del(json, "leaf_spacing");
    }
    char *text = json_to_text(json);
    SceneryRecipe recipe;
    Error error = {0};
    bool is_read = try_recipe(text, &recipe, &error);
    assert_string_equal(is_read ? "" : error.message, "");
    free(text);
    json_decref(json);
    return recipe;
}

static bool is_within(const SceneryShape *shape, SceneryExtent extent) {
    bool is_sound = true;
    for (int i = 0; i < shape->vertex_count; i++) {
        Vec at = vec_of(shape->vertices[i].position);
        is_sound &= fabsf(at.x) <= extent.half_width && fabsf(at.z) <= extent.half_depth &&
                    sqrtf(at.x * at.x + at.z * at.z) <= extent.radius && at.y <= extent.top &&
                    at.y >= extent.bottom;
        is_sound &= fabsf(vec_length(unpack_direction(shape->vertices[i].normal)) - 1) < 0.02f;
    }
    for (int i = 0; i < 3 * shape->triangle_count; i++) {
        is_sound &= shape->indices[i] < (uint32_t)shape->vertex_count;
    }
    return is_sound;
}

static void expect_bounded(const SceneryRecipe *recipe, SceneryLevel level) {
    static const int budgets[] = {1200000, SCENERY_MIDDLE_TRIANGLES, SCENERY_COARSE_TRIANGLES};
    SceneryMesh mesh = scenery_build(recipe, level);
    assert_in_range(scenery_mesh_triangles(&mesh), 1, budgets[level]);
    mesh.leaf_count = mesh.leaf_count < 2000 ? mesh.leaf_count : 2000; // to keep the test quick
    SceneryShape flat = scenery_mesh_flatten(&mesh);
    assert_int_equal(flat.triangle_count, scenery_mesh_triangles(&mesh));
    if (!is_within(&flat, scenery_extent(recipe))) {
        print_error("level %d strays: %s\n", level, json_to_text(scenery_recipe_to_json(recipe)));
        _fail(__FILE__, __LINE__);
    }
    scenery_shape_free(&flat);
    scenery_mesh_free(&mesh);
}

TEST(any_recipe_stays_within_its_extent_and_its_budgets) {
    uint64_t random = 1;
    for (const SceneryModel *const *model = scenery_models; *model; model++) {
        for (int i = 0; i < RANDOM_RECIPES; i++) {
            SceneryRecipe recipe = random_recipe(*model, &random);
            for (SceneryLevel level = 0; level < SCENERY_LEVELS; level++) {
                expect_bounded(&recipe, level);
            }
            scenery_recipe_free(&recipe);
        }
    }
}

TEST(a_recipe_is_the_same_after_a_copy_or_a_trip_through_json) {
    uint64_t random = 2;
    for (int i = 0; i < 10 * RANDOM_RECIPES; i++) {
        SceneryRecipe recipe = random_recipe(scenery_models[i % 6], &random);
        uint64_t hash = scenery_recipe_hash(&recipe);
        SceneryRecipe copy = scenery_recipe_copy(&recipe);
        scenery_recipe_free(&recipe);
        json_t *json = scenery_recipe_to_json(&copy);
        Error error;
        assert_true(scenery_recipe_from_json(json, &recipe, &error));
        assert_int_equal(scenery_recipe_hash(&recipe), hash);
        *scenery_recipe_seed(&copy) ^= 1;
        assert_int_not_equal(scenery_recipe_hash(&copy), hash);
        json_decref(json);
        scenery_recipe_free(&recipe);
        scenery_recipe_free(&copy);
    }
}

TEST(json_leaves_out_defaults_and_keeps_ranges) {
    SceneryRecipe recipe =
        recipe_of("{'model': 'tree', 'species': 'oak', 'height': [15, 30], 'leaves': [9, 9]}");
    json_t *json = scenery_recipe_to_json(&recipe);
    char *text = json_to_text(json);
    assert_string_equal(text, "{\"model\":\"tree\",\"version\":1,\"height\":[15,30],\"leaves\":9}");
    free(text);
    json_decref(json);
    scenery_recipe_free(&recipe);
}

TEST(the_seed_picks_evenly_from_a_range) {
    SceneryRecipe recipe = recipe_of("{'model': 'tree', 'height': [10, 20]}");
    int counts[10] = {0};
    for (int seed = 0; seed < 10000; seed++) {
        *scenery_recipe_seed(&recipe) = seed;
        int metres = (int)scenery_extent(&recipe).top;
        assert_in_range(metres, 10, 19);
        counts[metres - 10]++;
    }
    for (int i = 0; i < COUNT_OF(counts); i++) {
        assert_in_range(counts[i], 880, 1120);
    }
    scenery_recipe_free(&recipe);
}

TEST(a_bad_recipe_is_refused_by_name) {
    static const char *const cases[][2] = {
        {"{'species': 'oak'}", "its name in 'model'"},
        {"{'model': 'shrub'}", "unknown model 'shrub'"},
        {"{'model': 'tree', 'version': 99}", "needs a newer Knoll"},
        {"{'model': 'tree', 'version': 1e300}", "'version' must be a whole number"},
        {"{'model': 'tree', 'species': 'elm'}", "'species' must be one of oak, poplar"},
        {"{'model': 'tree', 'hieght': 3}", "unknown field 'hieght'"},
        {"{'model': 'tree', 'leaves': 1e9}", "'leaves' must be from 0 to 30000"},
        {"{'model': 'tree', 'height': [30, 15]}", "'height' must be [low, high]"},
        {"{'model': 'tree', 'height': 'tall'}", "'height' must be a number, or a range"},
        {"{'model': 'tree', 'leaves': 9, 'branch_length': 2, 'leaf_spacing': 1}", "at most two"},
        {"{'model': 'tree', 'leaf_outline': [[0, 0], [0, 1]]}", "'leaf_outline' must be"},
        {"{'model': 'tree', 'leaf_outline': [[0, 0], [1, 2], [1, 0], [0, 1]]}", "neither crosses"},
        {"{'model': 'tree', 'leaf_outline': [[0, 0], [1, 1], [0, 1], [0, 0]]}", "only once"},
        {"{'model': 'tree', 'leaf_outline': [[0, 0], [1, -1], [0, -1]]}", "its tip"},
        {"{'model': 'tree', 'trunk_profile': [[1, 0.5], [1, 0.2]]}", "point 2 of 'trunk_profile'"},
        {"{'model': 'tree', 'trunk_profile': [[1, 3]]}", "point 1 of 'trunk_profile'"},
        {"{'model': 'rock', 'colour': 'grey'}", "rock: 'colour' must be a colour such as"},
        {"{'model': 'building', 'roof_colour': '#12345'}", "'roof_colour' must be a colour"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        SceneryRecipe recipe;
        Error error;
        assert_false(try_recipe(cases[i][0], &recipe, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_builds_what_it_always_has),
        cmocka_unit_test(the_same_seed_gives_the_same_mesh_and_another_seed_another),
        cmocka_unit_test(solid_triangles_are_anticlockwise_from_outside),
        cmocka_unit_test(any_recipe_stays_within_its_extent_and_its_budgets),
        cmocka_unit_test(a_recipe_is_the_same_after_a_copy_or_a_trip_through_json),
        cmocka_unit_test(json_leaves_out_defaults_and_keeps_ranges),
        cmocka_unit_test(the_seed_picks_evenly_from_a_range),
        cmocka_unit_test(a_bad_recipe_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
