#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/stock.h"
#include "proto/model_json.h"
#include "server/store/entries.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/workshop.h"

#include "tests/unit/support/wire.h"

#define TREE "'recipes': [{'model': 'tree'}], 'objects': [[10, 20]]"

static void step_at_random(Workshop *shop, int strokes[2], uint64_t *seed) {
    const Grid *grid = shop->world->grid;
    int author = random_below(seed, 2);
    strokes[author] += random_below(seed, 3) > 0;
    Op op = random_below(seed, 8)
                ? random_scenery_op(grid, (int)shop->entry_count, seed)
                : op_literal(grid, "{'op': 'raise', 'at': [[9, 9]], 'outer': 5, 'amount': 1}");
    workshop_step(shop, author, strokes[author], op);
}

// Two people's interleaved strokes, with checkpoints restored, and flips of entries of any age.
static void play_at_random(uint64_t seed) {
    Workshop shop = workshop_open(64, 64, 5, 2000, seed);
    int strokes[2] = {1, 1};
    Terrain *saved = NULL;
    int64_t checkpoint = 0;
    int telling_flips = 0;
    for (int turn = 1; turn <= 200; turn++) {
        shop.world->cut_after.steps = 20;
        step_at_random(&shop, strokes, &seed);
        if (turn % 8 == 0) {
            uint64_t before = terrain_hash(shop.world->now.terrain);
            workshop_flip(&shop, 1 + random_below(&seed, (int)shop.entry_count));
            assert_equals_full_replay(&shop);
            telling_flips += terrain_hash(shop.world->now.terrain) != before;
        }
        if (turn % 47 == 0) {
            workshop_reopen(&shop);
        }
        if (turn == 150) {
            checkpoint = workshop_checkpoint(&shop, &saved);
        } else if (turn == 175) {
            workshop_restore(&shop, checkpoint, saved);
        }
    }
    // Or the play proved little.
    assert_in_range(telling_flips, 8, 25);
    assert_in_range(scenery_count(shop.world->now.terrain), 100, 100000);
    assert_verifies(&shop);
    workshop_reopen(&shop);
    assert_equals_full_replay(&shop);
    workshop_close(&shop);
}

TEST(any_flips_leave_the_scenery_that_a_full_replay_would) {
    play_at_random(1);
    play_at_random(2);
}

static json_t *apply_entry(Workshop *shop, double rise, Error *error) {
    const Grid *grid = shop->world->grid;
    Op ops[] = {
        op_literal(grid, "{'op': 'plant', 'recipe': {'model': 'forest'}, " TREE "}"),
        op_literal(grid, "{'op': 'place', " TREE "}"),
        op_literal(grid, "{'op': 'raise', 'at': [[9, 9]], 'outer': 5, 'amount': %f}", rise),
    };
    Author author = author_numbered(0);
    json_t *answer = world_entry(shop->world, &author, "script", ops, COUNT_OF(ops), NULL, error);
    for (int i = 0; i < COUNT_OF(ops); i++) {
        op_free(&ops[i]);
    }
    return answer;
}

TEST(an_entry_of_several_steps_lands_whole_or_not_at_all) {
    Workshop shop = workshop_open(64, 64, 0, 10, 1);
    shop.world->cut_after.steps = 2;
    Error error;
    assert_null(apply_entry(&shop, 11, &error));
    assert_error_says(&error, ERROR_OUT_OF_BOUNDS, "operation 3: ");
    assert_int_equal(shop.world->now.revision, 0);
    assert_equals_full_replay(&shop);

    json_t *answer = apply_entry(&shop, 1, &error);
    json_t *wanted = json_literal("{'id': 1, 'revision': 3, 'first': [10000000, 10000002, null]}");
    assert_true(json_equal(answer, wanted));
    workshop_reopen(&shop);
    assert_int_equal(scenery_count(shop.world->now.terrain), 2);
    json_t *entry = entries_describe(shop.world->store->db, shop.world->grid, 1);
    assert_string_equal(json_text_at(entry, "op"), "script");
    assert_null(json_object_get(json_object_get(entry, "settings"), "objects"));
    workshop_flip(&shop, 1);
    assert_equals_full_replay(&shop);
    json_decref(entry);
    json_decref(wanted);
    json_decref(answer);
    workshop_close(&shop);
}

TEST(a_world_takes_no_more_than_its_limit) {
    Workshop shop = workshop_open(64, 64, 0, 10, 1);
    // Only its count is looked at.
    Tile *full = tile_packed((const uint8_t *)"", 1, SCENERY_MAX_OBJECTS - 1, 0);
    terrain_set(shop.world->now.terrain, shelf_key(SHELF_COUNT - 1), full);
    Error error;
    assert_null(apply_entry(&shop, 1, &error));
    assert_error_says(&error, ERROR_TOO_LARGE, "operation 2: a world holds at most 2000000");
    workshop_close(&shop);
}

// Of three points, which serve as a leaf's outline and as a trunk's profile.
static Points some_points(void) {
    static const Point items[] = {{0.7, 0, 0}, {1.3, 0.35, 0}, {0.1, 0.9, 0}};
    return (Points){memory_copy(items, sizeof items), COUNT_OF(items)};
}

static void change_field(SceneryRecipe *recipe, const Param *param, uint64_t *seed) {
    void *field = (char *)recipe->args + param->offset;
    double number = param->min + (param->max - param->min) * random_fraction(seed);
    if (param->type == PARAM_RANGE) {
        ((double *)field)[0] = number;
        ((double *)field)[1] = random_below(seed, 2) ? number : param->max;
    } else if (param->type == PARAM_INTEGER) {
        *(int64_t *)field = (int64_t)number;
    } else if (param->type == PARAM_CHOICE) {
        *(int *)field = *(int *)field != 1;
    } else if (param->type == PARAM_TEXT) {
        text_copy(field, PARAM_TEXT_SIZE, "#12ab9f");
    } else if (param->type == PARAM_POINTS) {
        *(Points *)field = some_points();
    }
}

static void assert_text_holds(const SceneryRecipe *recipe) {
    char *text = scenery_recipe_to_text(recipe);
    json_t *json = json_literal(text);
    SceneryRecipe from_text;
    SceneryRecipe from_json;
    assert_true(scenery_recipe_from_text(text, &from_text, &(Error){0}));
    assert_true(scenery_recipe_from_json(json, &from_json, &(Error){0}));
    assert_int_equal(scenery_recipe_hash(&from_text), scenery_recipe_hash(recipe));
    assert_int_equal(scenery_recipe_hash(&from_json), scenery_recipe_hash(recipe));
    scenery_recipe_free(&from_text);
    scenery_recipe_free(&from_json);
    json_decref(json);
    free(text);
}

TEST(the_text_of_a_recipe_holds_every_field_of_every_model) {
    uint64_t seed = 3;
    for (const SceneryModel *const *model = scenery_models; *model; model++) {
        for (const Param *param = (*model)->params; param->name; param++) {
            SceneryRecipe recipe = scenery_recipe_new(*model);
            uint64_t plain = scenery_recipe_hash(&recipe);
            change_field(&recipe, param, &seed);
            assert_int_not_equal(scenery_recipe_hash(&recipe), plain);
            assert_text_holds(&recipe);
            scenery_recipe_free(&recipe);
        }
    }
}

TEST(what_makes_no_sense_is_refused_by_name) {
    Grid grid;
    assert_true(grid_init(&grid, 65, 65, 1, 1, &(Error){0}));
#define PLACE "{'op': 'place', 'recipes': [{'model': 'tree'}], 'objects': "
    static const char *const refusals[][2] = {
        {PLACE "[]}", "'objects' must be a list of 1 to 250000"},
        {PLACE "[[1, 1], [65, 1]]}", "object 2: (65, 1) lies outside the world"},
        {PLACE "[[1, 1, 0, 0]]}", "its scale must be from 0.001"},
        {PLACE "[[1, 1, 0, 1, 1]]}", "there is no recipe 1"},
        {PLACE "[[1, '1']]}", "object 1 in 'objects' must be [x, y]"},
        {"{'op': 'place', 'recipes': [{'model': 'tree', 'hue': 1}], 'objects': [[1, 1]]}", "'hue'"},
        {"{'op': 'plant', 'recipe': {'gap': 1}, " TREE "}", "must name its 'model'"},
        {"{'op': 'erase'}", "say what to erase"},
        {"{'op': 'erase', 'at': [[1, 1]]}", "'outer' is missing"},
        {"{'op': 'erase', 'ids': [1], 'model': 'shrub'}", "unknown model 'shrub'"},
        {"{'op': 'move', 'ids': [1.5]}", "'ids' must hold whole numbers"},
        {"{'op': 'regrow', 'ids': [1], 'set': {'hue': 1}}", "unknown field 'hue'"},
        {"{'op': 'regrow', 'ids': [1], 'set': {'season': 'fall'}}", "'season' cannot be \"fall\""},
        {"{'op': 'regrow', 'ids': [1], 'set': {'height': -1}}", "'height' takes numbers from"},
        {"{'op': 'regrow', 'ids': [1], 'species': 'elk'}", "unknown species 'elk'"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        assert_op_refused(&grid, refusals[i][0], refusals[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_flips_leave_the_scenery_that_a_full_replay_would),
        cmocka_unit_test(an_entry_of_several_steps_lands_whole_or_not_at_all),
        cmocka_unit_test(a_world_takes_no_more_than_its_limit),
        cmocka_unit_test(the_text_of_a_recipe_holds_every_field_of_every_model),
        cmocka_unit_test(what_makes_no_sense_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
