// The native client's connection, through a relay that loses things, to the real server.
#include "client-vr/world/detail.h"
#include "tests/rigs/vr/puppet.h"
#include "tests/rigs/vr/relay.h"

#include "tests/unit/support/expect.h"

#define FLAT_WORLD "{'size': [129, 129], 'cell': 1, 'flat': 50, 'force': true}"

static Served served = {.program = "checked/knoll"};
static Relay relay;
static Puppet *puppet;

static void enter(const char *options) {
    static int worlds;
    snprintf(served.world, sizeof served.world, "w%d", ++worlds);
    served_call(&served, "PUT", "", options);
    relay_start(&relay, served.port);
    Address address = served_address(&served);
    address.port = relay.port;
    puppet = puppet_new(address, NULL, SCHEME_MESH);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0));
}

static int leave(void **state) {
    (void)state;
    puppet_free(puppet);
    relay_stop(&relay);
    return 0;
}

static size_t entry_count(void) {
    return json_array_size(
        json_object_get(served_call(&served, "GET", "/history", NULL), "entries"));
}

static void pull_up_the_middle(void) {
    puppet_gesture(puppet, (vec3s){{0, 0.9f, -0.7f}}, (vec3s){{0, 1, -0.7f}});
}

static void cut(void) {
    relay.is_cut = true;
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "Reconnecting"));
}

TEST(an_edit_whose_answer_was_lost_is_applied_once) {
    enter(FLAT_WORLD);
    relay.loses_answers = true;
    pull_up_the_middle();
    PUPPET_UNTIL(puppet, entry_count() == 1);
    cut();
    relay.loses_answers = relay.is_cut = false;
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 1));
    assert_int_equal(entry_count(), 1);
    assert_near(puppet_drawn_at(puppet, 64, 64).y, 1, 1e-4);
    assert_false(puppet_reads(puppet, "Reconnecting"));
}

TEST(gestures_made_while_the_server_is_down_show_and_arrive_later) {
    enter(FLAT_WORLD);
    served_stop(&served);
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "Reconnecting"));
    pull_up_the_middle();
    // The second grips the peak that the first has only been predicted to make.
    puppet_gesture(puppet, (vec3s){{0, 1, -0.7f}}, (vec3s){{0, 1.1f, -0.7f}});
    PUPPET_UNTIL(puppet, fabs(puppet_drawn_at(puppet, 64, 64).y - 1.1) < 1e-4);
    served_start(&served);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 2));
    assert_near(puppet_drawn_at(puppet, 64, 64).y, 1.1, 1e-4);

    // The author is the same as before, and diffs come again.
    puppet->input.hands[HAND_RIGHT].undo = true;
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 3));
    assert_near(puppet_drawn_at(puppet, 64, 64).y, 1, 1e-4);
}

TEST(an_edit_never_lands_in_a_world_that_took_the_name) {
    enter(FLAT_WORLD);
    cut();
    pull_up_the_middle();
    served_call(&served, "PUT", "", "{'size': [300, 70], 'cell': 4, 'flat': 9, 'force': true}");
    relay.is_cut = false;
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "was replaced"));
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0) && puppet->output.scene.ground.grid->width == 300);
    assert_near(puppet_drawn_at(puppet, 0, 0).x, -0.6, 1e-4);
    assert_near(puppet_drawn_at(puppet, 150, 35).y, 0.9, 1e-4);
    assert_int_equal(entry_count(), 0);
}

TEST(closing_sends_what_is_left) {
    enter(FLAT_WORLD);
    pull_up_the_middle();
    puppet_free(puppet);
    puppet = puppet_new(served_address(&served), NULL, SCHEME_MESH);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 1));
    assert_int_equal(entry_count(), 1);
}

static ErrorCode failure_at(Address address) {
    Error error;
    Sculptor *sculptor = sculptor_open(&(SculptorOptions){.address = address}, &error);
    assert_non_null(sculptor);
    SculptorOutput output;
    for (int tries = 0; sculptor_frame(sculptor, &(SculptorInput){0}, &output, &error); tries++) {
        assert_null(output.scene.ground.grid);
        puppet_pause(tries, "a failure");
    }
    sculptor_close(sculptor);
    return error.code;
}

TEST(a_wrong_token_or_world_fails_for_good) {
    enter(FLAT_WORLD);
    Address address = served_address(&served);
    address.token[0] = 'x';
    assert_int_equal(failure_at(address), ERROR_UNAUTHORIZED);
    address = served_address(&served);
    address.world[0] = 'x';
    assert_int_equal(failure_at(address), ERROR_NOT_FOUND);
}

static int tiles_held(void) {
    const Mirror *mirror = sculptor_world(puppet->sculptor)->news.mirror;
    int count = 0;
    for (int slot = 0; slot < mirror->slots.slot_count; slot++) {
        count += mirror->tiles[slot] != NULL;
    }
    return count;
}

static void look_closely_at(float x, float z) {
    puppet->input.head.position = (vec3s){{x, 0.92f, z}};
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0));
    assert_in_range(puppet_triangles(puppet), 1, SCENE_GROUND_TRIANGLES);
}

TEST(detail_follows_the_head_and_what_was_let_go_comes_back_fresh) {
    enter("{'size': [4097, 4097], 'cell': 1, 'flat': 50}");
    assert_in_range(puppet_patch_at(puppet, 200, 200)->level, 3, 4);
    look_closely_at(-0.54f, -1.24f);
    assert_int_equal(puppet_patch_at(puppet, 200, 200)->level, 0);
    for (int i = 0; i < 6; i++) {
        look_closely_at(i % 2 ? 0.4f : 0, -1.1f + 0.17f * (float)i);
        assert_in_range(tiles_held(), 1, LAYER_COUNT * (2 * MOST_PATCHES + 128));
    }
    const Mirror *mirror = sculptor_world(puppet->sculptor)->news.mirror;
    assert_null(mirror_tile(mirror, (TileAddress){LAYER_HEIGHT, 0, 3, 3}));
    served_call(&served, "POST", "/ops",
                "{'op': 'raise', 'at': [[201, 201]], 'outer': 1, 'amount': 3}");
    look_closely_at(-0.54f, -1.24f);
    assert_near(mirror_height(mirror, 201, 201), 53, 0);
    assert_near(puppet_drawn_at(puppet, 201, 201).y, 0.9 + 3 * 1.2 / 4096, 1e-6);
}

static void place_a_rock(int x) {
    char op[200];
    snprintf(op, sizeof op,
             "{'op': 'place', 'recipes': [{'model': 'rock'}], 'objects': [[%d, 40, 90]]}", x);
    served_call(&served, "POST", "/ops", op);
}

static void await_objects(int count) {
    PUPPET_UNTIL(puppet, puppet->scenery.objects == count && puppet->scenery.is_final);
}

TEST(scenery_follows_edits_undo_and_a_new_connection) {
    enter(FLAT_WORLD);
    place_a_rock(30);
    await_objects(1);
    assert_true(puppet->output.scene.scenery.is_shown);
    assert_near(puppet->scenery.first.column, 30, 0);
    assert_near(puppet->scenery.first.row, 40, 0);
    assert_near(puppet->scenery.first.turn, GLM_PI_2, 1e-6);

    int plans = puppet->scenery.plans;
    pull_up_the_middle();
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 2));
    assert_int_equal(puppet->scenery.plans, plans);

    cut();
    place_a_rock(60);
    assert_true(puppet->output.scene.scenery.is_shown);
    relay.is_cut = false;
    await_objects(2);
    served_call(&served, "POST", "/history/undo", "{'ids': [3]}");
    await_objects(1);
    served_call(&served, "PUT", "", FLAT_WORLD);
    await_objects(0);
    assert_false(puppet->output.scene.scenery.is_shown);
}

TEST(scenery_is_hidden_by_the_menu_or_by_a_studys_ghost) {
    enter(FLAT_WORLD);
    place_a_rock(30);
    await_objects(1);
    const SceneScenery *scenery = &puppet->output.scene.scenery;
    puppet_toggle_menu(puppet, HAND_RIGHT);
    puppet_press(puppet, "Hide scenery");
    puppet_frame(puppet);
    assert_false(scenery->is_shown);
    puppet_press(puppet, "Show scenery");
    puppet_frame(puppet);
    assert_true(scenery->is_shown);

    Terrain *ghost = served_terrain(&served);
    live_world_show_ghost(sculptor_world(puppet->sculptor), ghost);
    terrain_free(ghost);
    puppet_frame(puppet);
    assert_true(scenery->is_shown);
    sculptor_impose(puppet->sculptor, &(Rules){.may_edit = true});
    puppet_frame(puppet);
    assert_false(scenery->is_shown);
    live_world_show_ghost(sculptor_world(puppet->sculptor), NULL);
    puppet_frame(puppet);
    assert_true(scenery->is_shown);
}

int main(void) {
#define CASE(name) cmocka_unit_test_teardown(name, leave)
    const struct CMUnitTest tests[] = {
        CASE(an_edit_whose_answer_was_lost_is_applied_once),
        CASE(gestures_made_while_the_server_is_down_show_and_arrive_later),
        CASE(an_edit_never_lands_in_a_world_that_took_the_name),
        CASE(closing_sends_what_is_left),
        CASE(a_wrong_token_or_world_fails_for_good),
        CASE(detail_follows_the_head_and_what_was_let_go_comes_back_fresh),
        CASE(scenery_follows_edits_undo_and_a_new_connection),
        CASE(scenery_is_hidden_by_the_menu_or_by_a_studys_ghost),
    };
    served_start(&served);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    served_remove(&served);
    return failures;
}
