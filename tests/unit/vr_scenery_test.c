// The plans by which the native client draws scenery.
#include "client-vr/world/scenery/planner.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/scenery/model.h"
#include "common/scenery/shelf.h"

#include "tests/unit/support/expect.h"

#define OAK "{\"model\":\"tree\",\"version\":1}"
#define ROCK "{\"model\":\"rock\",\"version\":1}"

enum {
    SIDE = 2049, // samples, a metre apart
    MOST_ROUNDS = 100,
};

static Planner planner;
static int held_triangles[MESH_SLOTS]; // as a drawer would know them
static int shapes_built;

static int clear(void **state) {
    (void)state;
    planner_free(&planner);
    planner = (Planner){0};
    shapes_built = 0;
    return 0;
}

// In rows of `across` from (100, 100), taking the recipes in turn.
static void plant(int count, int across, int spacing, const char *const *recipes, int kinds) {
    SceneryObjects shelved[SHELF_COUNT] = {0};
    for (int i = 0; i < count; i++) {
        SceneryObject object = {.id = i + 1,
                                .x = scenery_position(100 + spacing * (i % across)),
                                .y = scenery_position(100 + spacing * (int)(i / across)),
                                .scale = SCENERY_UNIT_SCALE,
                                .recipe = recipes[i % kinds]};
        scenery_objects_add(&shelved[shelf_of(object.id)], &object);
    }
    Shelves shelves = {0};
    Error error;
    assert_true(grid_init(&shelves.grid, SIDE, SIDE, 1, 1, &error));
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        shelves.tiles[shelf] = shelf_make(shelved[shelf]);
        free(shelved[shelf].items);
    }
    planner_restock(&planner, &shelves);
    shelves_free(&shelves);
}

static void take_and_check(const SceneryPlan *plan) {
    shapes_built += plan->new_mesh_count + plan->new_card_count;
    for (int i = 0; i < plan->new_mesh_count; i++) {
        held_triangles[plan->new_meshes[i].slot] = plan->new_meshes[i].shape.triangle_count;
    }
    int triangles = 0, cards = 0, meshed = 0;
    for (int i = 0; i < plan->draw_count; i++) {
        triangles += plan->draws[i].count * held_triangles[plan->draws[i].slot];
    }
    for (int i = 0; i < plan->run_count; i++) {
        cards += plan->runs[i].count;
    }
    for (int i = 0; i < plan->object_count; i++) {
        meshed += plan->has_mesh[i] != 0;
    }
    assert_in_range(triangles, 0, MOST_MESH_TRIANGLES);
    assert_in_range(cards, int_min(plan->object_count, MOST_CARDS - 2 * CELL_OBJECTS), MOST_CARDS);
    assert_in_range(plan->draw_count, 0, MOST_MESH_DRAWS);
    assert_int_equal(plan->triangles, triangles + 2 * cards);
    assert_int_equal(meshed, plan->use_count);
}

static void settle(Point eye) {
    int rounds = 0;
    do {
        assert_true(rounds++ < MOST_ROUNDS);
        planner_plan(&planner, eye);
        take_and_check(&planner.plan);
    } while (!planner.plan.is_final);
}

// 0 for a card.
static int triangles_at(float column, float row) {
    const SceneryPlan *plan = &planner.plan;
    for (const MeshDraw *draw = plan->draws; draw < plan->draws + plan->draw_count; draw++) {
        for (int i = draw->first; i < draw->first + draw->count; i++) {
            const PlacedObject *object = &plan->objects[plan->uses[i]];
            if (object->column == column && object->row == row) {
                return held_triangles[draw->slot];
            }
        }
    }
    return 0;
}

TEST(detail_falls_with_distance_and_meshes_are_built_once) {
    plant(10, 10, 100, (const char *[]){OAK}, 1);
    settle((Point){105, 100, 2});
    assert_true(triangles_at(100, 100) > SCENERY_MIDDLE_TRIANGLES);
    assert_in_range(triangles_at(200, 100), 1, SCENERY_MIDDLE_TRIANGLES);
    assert_int_equal(triangles_at(1000, 100), 0);
    settle((Point){1000, 105, 2});
    assert_true(triangles_at(1000, 100) > SCENERY_MIDDLE_TRIANGLES);
    assert_int_equal(triangles_at(100, 100), 0);
    plant(9, 10, 100, (const char *[]){OAK}, 1);
    settle((Point){105, 100, 2});
    assert_int_equal(shapes_built, 3);
}

TEST(a_huge_forest_keeps_within_the_budget) {
    plant(260000, 520, 3, (const char *[]){OAK, ROCK}, 2);
    settle((Point){700, 701, 2});
    assert_true(triangles_at(700, 700) > SCENERY_MIDDLE_TRIANGLES);
    assert_true(planner.plan.triangles > MOST_MESH_TRIANGLES);
}

TEST(thousands_of_single_objects_borrow_from_their_like) {
    enum {
        COUNT = 10000
    };
    char **recipes = memory_new(COUNT, sizeof *recipes);
    for (int i = 0; i < COUNT; i++) {
        recipes[i] = text_format("{\"model\":\"%s\",\"version\":1,\"seed\":%d}",
                                 i % 100 == 99 ? "stump" : "rock", i + 2);
    }
    plant(COUNT, 100, 1, (const char *const *)recipes, COUNT);
    settle((Point){150, 150, 2});
    assert_true(planner.plan.use_count > 4 * MOST_MESH_DRAWS);
    const Census *census = &planner.census;
    for (int i = 0; i < COUNT; i++) {
        int card = (int)census->objects[i].card;
        const char *shown = census->recipes.items[planner.stand_ins.kinds[card]].text;
        assert_memory_equal(shown, census->recipes.items[census->kind_of[i]].text, 14);
        assert_true(planner.plan.ready_cards >> card & 1);
        free(recipes[i]);
    }
    free(recipes);
    // Far more meshes are needed on the way than can be held.
    for (int x = 100; x < 200; x += 15) {
        settle((Point){x, 120, 2});
    }
    assert_true(shapes_built > MESH_SLOTS);
}

TEST(unknown_models_and_objects_off_the_world_are_left_out) {
    const char *recipes[] = {ROCK, "{\"model\":\"windmill\",\"version\":1}",
                             "{\"model\":\"rock\",\"version\":999}", ROCK};
    plant(4, 4, 700, recipes, 4);
    settle((Point){100, 100, 2});
    assert_int_equal(planner.plan.object_count, 1);
    assert_int_equal(planner.census.unknown_count, 2);
}

int main(void) {
#define CASE(name) cmocka_unit_test_teardown(name, clear)
    const struct CMUnitTest tests[] = {
        CASE(detail_falls_with_distance_and_meshes_are_built_once),
        CASE(a_huge_forest_keeps_within_the_budget),
        CASE(thousands_of_single_objects_borrow_from_their_like),
        CASE(unknown_models_and_objects_off_the_world_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
