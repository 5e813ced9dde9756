// Scripted hands against the real server.
#include "common/terrain/samples.h"
#include "tests/rigs/vr/puppet.h"
#include "tests/unit/support/ops.h"

#include "tests/unit/support/expect.h"

// Of a 129x129 world with cells of 1 m, to a metre of the table.
#define METRES (128 / 1.2)
#define FLAT 50.0

static Served served = {.program = "checked/knoll"};
static Puppet *puppet;

static const vec3s west_in_sand = {{-0.2f, 0.89f, -0.7f}};
static const vec3s east_in_sand = {{0.2f, 0.89f, -0.7f}};
static const vec3s middle = {{0, 0.9f, -0.7f}};

static void enter(Scheme scheme) {
    static int worlds;
    snprintf(served.world, sizeof served.world, "w%d", ++worlds);
    served_call(&served, "PUT", "", "{'size': [129, 129], 'cell': 1, 'flat': 50}");
    puppet = puppet_new(served_address(&served), "North", scheme);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0));
}

static int leave(void **state) {
    (void)state;
    puppet_free(puppet);
    return 0;
}

static void await_revision(int64_t revision) {
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, revision));
}

static const json_t *history(void) {
    return json_object_get(served_call(&served, "GET", "/history", NULL), "entries");
}

static const json_t *only_entry(const char *op) {
    const json_t *entries = history();
    assert_int_equal(json_array_size(entries), 1);
    assert_string_equal(json_text_at(json_array_get(entries, 0), "op"), op);
    return json_array_get(entries, 0);
}

static double drawn_rise(int column, int row) {
    const Placement *placement = sculptor_placement(puppet->sculptor);
    return placement_to_world(placement, puppet_drawn_at(puppet, column, row)).z - FLAT;
}

static void assert_at(vec3s place, float x, float y, float z) {
    assert_near(glms_vec3_distance(place, (vec3s){{x, y, z}}), 0, 1e-4);
}

// In height steps.
static int greatest_difference_from(const Terrain *terrain) {
    int32_t heights[129 * 129];
    Error error;
    assert_true(terrain_read(terrain, LAYER_HEIGHT, (Rect){0, 0, 129, 129}, heights, &error));
    int greatest = 0;
    for (int i = 0; i < 129 * 129; i++) {
        int slot = puppet_patch_at(puppet, i % 129, i / 129)->pages[LAYER_HEIGHT];
        int32_t drawn = puppet_page_sample(puppet, slot, i % 129, i / 129);
        greatest = int_max(greatest, abs(drawn - heights[i]));
    }
    return greatest;
}

static void assert_drawn_as_served(void) {
    Terrain *terrain = served_terrain(&served);
    assert_int_equal(greatest_difference_from(terrain), 0);
    terrain_free(terrain);
}

static void squeeze(int hand, float amount) {
    puppet->input.hands[hand].squeeze = amount;
    puppet_frame(puppet);
}

static void choose(const char *label) {
    puppet_move(puppet, HAND_LEFT, (vec3s){{-0.2f, 1.2f, -0.2f}});
    puppet_toggle_menu(puppet, HAND_LEFT);
    puppet_press(puppet, label);
    puppet_frame(puppet);
    if (puppet_reads(puppet, "Reset the table")) {
        puppet_toggle_menu(puppet, HAND_LEFT);
    }
}

TEST(the_world_starts_as_a_table) {
    enter(SCHEME_SAND);
    assert_at(puppet_drawn_at(puppet, 0, 0), -0.6f, 0.9f, -1.3f);
    assert_at(puppet_drawn_at(puppet, 128, 128), 0.6f, 0.9f, -0.1f);
    assert_near(puppet->output.scene.spheres[0].radius, 0.06, 1e-6);
    float distance;
    assert_true(sculptor_pick(puppet->sculptor, puppet->input.head, &distance));
    assert_near(distance, 0.7 / sin(0.7), 1e-3);
    assert_false(sculptor_pick(puppet->sculptor, puppet->input.hands[HAND_LEFT].aim, &distance));
}

TEST(a_push_is_previewed_as_the_server_will_make_it) {
    enter(SCHEME_SAND);
    Terrain *expected = served_terrain(&served);
    puppet_move(puppet, HAND_RIGHT, west_in_sand);
    puppet_trigger(puppet, HAND_RIGHT, 1);
    puppet_move(puppet, HAND_RIGHT, east_in_sand);
    Point from = placement_to_world(sculptor_placement(puppet->sculptor), west_in_sand);
    Point to = placement_to_world(sculptor_placement(puppet->sculptor), east_in_sand);
    apply_and_free(&expected, op_literal(terrain_grid(expected),
                                         "{'op': 'push', 'from': [%.17g, %.17g, %.17g], "
                                         "'to': [%.17g, %.17g, %.17g], 'radius': %.17g}",
                                         from.x, from.y, from.z, to.x, to.y, to.z, 0.06f * METRES));
    PUPPET_UNTIL(puppet, greatest_difference_from(expected) <= 8);
    assert_true(drawn_rise(50, 64) < -1);
    assert_int_equal(json_array_size(history()), 0);

    puppet_trigger(puppet, HAND_RIGHT, 0);
    assert_string_equal(sculptor_deeds(puppet->sculptor).gesture->op, "push");
    // It neither vanishes nor doubles while the server's own result is on its way.
    PUPPET_UNTIL(puppet, greatest_difference_from(expected) > 8 || puppet_is_at(puppet, 1));
    assert_in_range(greatest_difference_from(expected), 0, 8);
    assert_string_equal(json_text_at(only_entry("push"), "author"), "North");
    assert_drawn_as_served();
    terrain_free(expected);
}

TEST(sand_let_go_above_the_ground_is_carried) {
    enter(SCHEME_SAND);
    puppet_gesture(puppet, west_in_sand, place_above(east_in_sand, 0.1f));
    await_revision(1);
    only_entry("carry");
    assert_true(drawn_rise(43, 64) < -1 && drawn_rise(64, 64) == 0 && drawn_rise(85, 64) > 1);
}

TEST(the_mesh_scheme_pulls_a_peak) {
    enter(SCHEME_MESH);
    puppet_gesture(puppet, (vec3s){{0.15f, 0.9f, -0.85f}}, (vec3s){{0.15f, 1, -0.85f}});
    await_revision(1);
    only_entry("pull");
    assert_near(drawn_rise(80, 48), 0.1 * METRES, 0.01);
}

// At its release, once its preview has reached its end.
static float pulse_of_a_push(int row, int last_column) {
    int64_t revision = sculptor_world(puppet->sculptor)->news.frame.revision;
    vec3s end = place_above(puppet_drawn_at(puppet, last_column, row), -0.01f);
    puppet_move(puppet, HAND_RIGHT, place_above(puppet_drawn_at(puppet, 20, row), -0.01f));
    puppet_trigger(puppet, HAND_RIGHT, 1);
    puppet_move(puppet, HAND_RIGHT, end);
    PUPPET_UNTIL(puppet, fabs(drawn_rise(last_column, row)) > 0.1);
    puppet_frame(puppet);
    puppet_trigger(puppet, HAND_RIGHT, 0);
    float pulse = puppet->output.pulses[HAND_RIGHT].amplitude;
    await_revision(revision + 1);
    return pulse;
}

TEST(the_pulse_follows_the_amount_moved) {
    enter(SCHEME_SAND);
    float little = pulse_of_a_push(30, 36);
    float much = pulse_of_a_push(90, 110);
    assert_true(little > 0 && much > 1.5 * little && much <= 1);
    assert_true(puppet->strongest_pulse[HAND_LEFT] == 0);
}

TEST(a_gesture_in_the_air_leaves_nothing) {
    enter(SCHEME_SAND);
    puppet_gesture(puppet, place_above(west_in_sand, 0.3f), place_above(east_in_sand, 0.3f));
    assert_null(sculptor_deeds(puppet->sculptor).gesture);
    puppet_gesture(puppet, (vec3s){{2, 0.89f, 0}}, (vec3s){{2.2f, 0.89f, 0}});
    assert_null(sculptor_deeds(puppet->sculptor).gesture);
    assert_true(puppet->strongest_pulse[HAND_RIGHT] == 0);
}

TEST(the_thumbstick_sizes_the_sphere_within_limits) {
    enter(SCHEME_MESH);
    puppet->input.hands[HAND_RIGHT].stick.y = 0.15f;
    puppet_frame(puppet);
    assert_false(sculptor_deeds(puppet->sculptor).resized);
    puppet->input.hands[HAND_RIGHT].stick.y = 1;
    for (int frame = 0; frame < 72; frame++) {
        puppet_frame(puppet);
    }
    puppet->input.hands[HAND_RIGHT].stick.y = 0;
    puppet_gesture(puppet, middle, place_above(middle, 0.1f));
    await_revision(1);
    const json_t *settings = json_object_get(only_entry("pull"), "settings");
    assert_near(json_number_at(settings, "radius"), 0.12 * METRES, 0.01);
    puppet->input.hands[HAND_RIGHT].stick.y = -1;
    for (int frame = 0; frame < 900; frame++) {
        puppet_frame(puppet);
    }
    assert_near(puppet->output.scene.spheres[0].radius, 0.01, 1e-6);
}

TEST(a_lost_hand_gives_its_gesture_up) {
    enter(SCHEME_SAND);
    puppet_move(puppet, HAND_RIGHT, west_in_sand);
    puppet_trigger(puppet, HAND_RIGHT, 1);
    PUPPET_UNTIL(puppet, drawn_rise(43, 64) < -1);
    puppet->input.hands[HAND_RIGHT].grip.position.x = NAN;
    puppet_frame(puppet);
    assert_drawn_as_served();
    // Found again with the trigger still held, it begins nothing.
    puppet_move(puppet, HAND_RIGHT, east_in_sand);
    assert_true(puppet_reads(puppet, "Tracking was lost"));
    puppet_trigger(puppet, HAND_RIGHT, 0);
    puppet_gesture(puppet, west_in_sand, place_above(east_in_sand, 0.1f));
    await_revision(1);
    only_entry("carry");
}

TEST(two_hands_stretch_a_patch_flat) {
    enter(SCHEME_SAND);
    served_call(&served, "POST", "/ops",
                "{'op': 'noise', 'at': [[64, 64]], 'inner': 60, 'outer': 64, 'amount': 5}");
    await_revision(1);
    puppet_move(puppet, HAND_LEFT, (vec3s){{-0.1f, 0.93f, -0.7f}});
    puppet_move(puppet, HAND_RIGHT, (vec3s){{0.1f, 0.93f, -0.7f}});
    puppet_trigger(puppet, HAND_LEFT, 1);
    puppet_trigger(puppet, HAND_RIGHT, 1);
    puppet_move(puppet, HAND_RIGHT, (vec3s){{0.3f, 0.93f, -0.7f}});
    puppet_trigger(puppet, HAND_RIGHT, 0);
    puppet_trigger(puppet, HAND_LEFT, 0);
    await_revision(2);
    assert_int_equal(json_array_size(history()), 2);
    for (int column = 54; column <= 96; column++) {
        assert_near(drawn_rise(column, 60), 0.03 * METRES, 0.01);
    }
}

TEST(grips_move_turn_and_scale_the_table) {
    enter(SCHEME_MESH);
    puppet_move(puppet, HAND_RIGHT, middle);
    squeeze(HAND_RIGHT, 1);
    puppet_move(puppet, HAND_RIGHT, (vec3s){{0.1f, 1, -0.5f}});
    assert_true(sculptor_deeds(puppet->sculptor).moved_table);
    assert_at(puppet_drawn_at(puppet, 64, 64), 0.1f, 1, -0.5f);
    // Each hand keeps hold of its own spot of ground: here, 16 m apart.
    puppet_move(puppet, HAND_LEFT, (vec3s){{-0.05f, 1, -0.5f}});
    squeeze(HAND_LEFT, 1);
    puppet_move(puppet, HAND_LEFT, (vec3s){{0.1f, 1, -0.2f}});
    assert_at(puppet_drawn_at(puppet, 64, 64), 0.1f, 1, -0.5f);
    assert_at(puppet_drawn_at(puppet, 48, 64), 0.1f, 1, -0.2f);
    squeeze(HAND_LEFT, 0);
    squeeze(HAND_RIGHT, 0);

    vec3s spot = puppet_drawn_at(puppet, 70, 40);
    puppet_gesture(puppet, spot, place_above(spot, 0.1f));
    await_revision(1);
    assert_near(drawn_rise(70, 40), 0.05 * METRES, 0.01);
    choose("Reset the table");
    assert_near(puppet_drawn_at(puppet, 0, 0).x, -0.6, 1e-4);
}

TEST(one_can_step_inside_and_back) {
    enter(SCHEME_SAND);
    served_call(&served, "POST", "/ops",
                "{'op': 'raise', 'at': [[80, 64]], 'inner': 8, 'outer': 12, 'amount': 5}");
    await_revision(1);
    choose("Step inside");
    puppet_aim(puppet, HAND_RIGHT, puppet_drawn_at(puppet, 80, 64));
    puppet_trigger(puppet, HAND_RIGHT, 1);
    puppet_trigger(puppet, HAND_RIGHT, 0);
    assert_true(puppet->output.scene.life_size);
    assert_near(glms_vec3_distance(puppet_drawn_at(puppet, 80, 64), (vec3s){{0, 0, 0.2f}}), 0,
                0.01);
    assert_near(puppet_drawn_at(puppet, 100, 64).x, 20, 0.01);

    puppet->input.head.position.x = 20;
    PUPPET_UNTIL(puppet, fabsf(puppet_drawn_at(puppet, 100, 64).y) < 0.01);
    puppet->input.hands[HAND_RIGHT].stick.x = 1;
    puppet_frame(puppet);
    puppet_frame(puppet);
    assert_near(sculptor_placement(puppet->sculptor)->turn, M_PI / 6, 1e-9);

    puppet->input.head.position.x = 0;
    choose("Back to the table");
    assert_false(puppet->output.scene.life_size);
    assert_at(puppet_drawn_at(puppet, 0, 0), -0.6f, 0.9f, -1.3f);
    assert_int_equal(json_array_size(history()), 1);
}

TEST(the_menu_and_the_buttons_choose_undo_and_redo) {
    enter(SCHEME_SAND);
    choose("Mesh");
    puppet_gesture(puppet, middle, place_above(middle, 0.1f));
    await_revision(1);
    only_entry("pull");
    choose("Undo");
    await_revision(2);
    assert_near(drawn_rise(64, 64), 0, 1e-3);
    puppet->input.hands[HAND_RIGHT].redo = true;
    await_revision(3);
    assert_near(drawn_rise(64, 64), 0.1 * METRES, 0.01);
    choose("Redo");
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "redo"));
}

static void brush_for(int frames, vec3s place) {
    puppet_move(puppet, HAND_RIGHT, place);
    for (int frame = 0; frame < frames; frame++) {
        puppet_trigger(puppet, HAND_RIGHT, 1);
    }
    puppet_trigger(puppet, HAND_RIGHT, 0);
}

TEST(each_brush_stroke_is_one_entry) {
    enter(SCHEME_SAND);
    // With one hand, the menu stands in front of the user.
    puppet_toggle_menu(puppet, HAND_RIGHT);
    puppet_press(puppet, "Raise");
    brush_for(45, place_above(middle, 0.2f));
    PUPPET_UNTIL(puppet, fabs(drawn_rise(64, 64) - 13 * 0.02 * 6.4) < 0.01);
    const char *const brushes[][2] = {
        {"Lower", "raise"}, {"Smooth", "smooth"}, {"Flatten", "level"}, {"Paint", "paint"}};
    for (int i = 0; i < 4; i++) {
        choose(brushes[i][0]);
        brush_for(10, middle);
    }
    PUPPET_UNTIL(puppet, puppet_patch_at(puppet, 64, 64)->pages[LAYER_PAINT_A] != NO_PAGE);
    assert_int_equal(puppet_patch_at(puppet, 64, 64)->pages[LAYER_PAINT_B], NO_PAGE);
    const json_t *entries = history();
    assert_int_equal(json_array_size(entries), 5);
    assert_true(json_number_at(json_array_get(entries, 1), "total_amount") < 0);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(json_text_at(json_array_get(entries, i + 1), "op"), brushes[i][1]);
    }
}

TEST(an_edit_that_is_pointed_at_is_undone) {
    enter(SCHEME_SAND);
    served_call(&served, "POST", "/ops",
                "{'op': 'raise', 'at': [[30, 64]], 'outer': 12, 'amount': 5}");
    puppet_gesture(puppet, east_in_sand, east_in_sand);
    await_revision(2);
    choose("Point to undo");
    puppet_aim(puppet, HAND_RIGHT, puppet_drawn_at(puppet, 30, 64));
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "Undo raise by Desk"));
    puppet_trigger(puppet, HAND_RIGHT, 1);
    await_revision(3);
    assert_near(drawn_rise(30, 64), 0, 1e-3);
    assert_true(drawn_rise(85, 64) < -1);
    PUPPET_UNTIL(puppet, !puppet_reads(puppet, "Undo raise"));
}

TEST(an_edit_of_a_world_that_was_replaced_is_not_offered) {
    enter(SCHEME_SAND);
    served_call(&served, "POST", "/ops",
                "{'op': 'raise', 'at': [[30, 64]], 'outer': 12, 'amount': 1}");
    await_revision(1);
    choose("Point to undo");
    puppet_aim(puppet, HAND_RIGHT, puppet_drawn_at(puppet, 30, 64));
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "Undo raise"));
    served_call(&served, "PUT", "", "{'size': [129, 129], 'cell': 1, 'flat': 50, 'force': true}");
    const LiveWorld *world = sculptor_world(puppet->sculptor);
    PUPPET_UNTIL(puppet, world->news.generation == 2 && live_world_grid(world));
    assert_false(puppet_reads(puppet, "Undo raise"));
}

TEST(a_refused_gesture_is_taken_back_with_the_reason) {
    enter(SCHEME_MESH);
    served_call(&served, "POST", "/ops", "{'op': 'bounds', 'min': 0, 'max': 55}");
    puppet_gesture(puppet, middle, place_above(middle, 0.1f));
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "height bounds"));
    assert_drawn_as_served();
}

static void assert_notice_clears_the_menu_of(int hand) {
    enter(SCHEME_MESH);
    served_call(&served, "POST", "/ops", "{'op': 'bounds', 'min': 0, 'max': 55}");
    puppet_gesture(puppet, middle, place_above(middle, 0.1f));
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "height bounds"));
    puppet_move(puppet, hand, place_above(place_along(puppet->input.head, 0.45f), -0.1f));
    puppet_toggle_menu(puppet, hand);
    puppet_frame(puppet);
    assert_int_equal(puppet->output.scene.panel_count, 2);
    const ScenePanel *notice = &puppet->output.scene.panels[0];
    const ScenePanel *menu = &puppet->output.scene.panels[1];
    vec3s offset = glms_vec3_sub(notice->pose.position, menu->pose.position);
    vec3s up = glms_quat_rotatev(menu->pose.orientation, (vec3s){{0, 1, 0}});
    assert_true(glms_vec3_dot(offset, up) > (notice->height + menu->height) / 2);
    assert_near(glms_vec3_dot(offset, pose_forward(menu->pose)), 0, 1e-4);
}

TEST(a_notice_is_not_hidden_by_the_standing_menu) {
    assert_notice_clears_the_menu_of(HAND_RIGHT);
}

TEST(a_notice_is_not_hidden_by_the_menu_on_a_wrist) {
    assert_notice_clears_the_menu_of(HAND_LEFT);
}

TEST(a_remote_edit_uploads_only_its_own_pages) {
    enter(SCHEME_SAND);
    int64_t uploads = puppet->uploads;
    served_call(&served, "POST", "/ops",
                "{'op': 'raise', 'at': [[30, 30]], 'outer': 12, 'amount': 5}");
    served_call(&served, "POST", "/ops", "{'op': 'water', 'level': 51}");
    await_revision(2);
    assert_int_equal(puppet->uploads - uploads, 1);
    assert_near(puppet->output.scene.ground.water, 51, 0);
    assert_drawn_as_served();
}

TEST(saved_routes_come_and_go) {
    enter(SCHEME_SAND);
    served_call(&served, "POST", "/saved-routes",
                "{'name': 'Ridge', 'from': [0, 64], 'to': [128, 64]}");
    PUPPET_UNTIL(puppet, puppet_reads(puppet, "Ridge"));
    const Line *line = &puppet->output.scene.lines[0];
    assert_at(line->points[line->point_count - 1], 0.6f, 0.9f + line->width / 2, -0.7f);
    served_call(&served, "DELETE", "/saved-routes/1", NULL);
    PUPPET_UNTIL(puppet, puppet->output.scene.line_count == 0);
}

static const BodyPart *head_on_show(void) {
    const Scene *scene = &puppet->output.scene;
    for (int i = 0; i < scene->part_count; i++) {
        if (scene->parts[i].kind == BODY_HEAD) {
            return &scene->parts[i];
        }
    }
    return NULL;
}

TEST(other_people_appear_where_they_are_in_the_world) {
    enter(SCHEME_SAND);
    // Half a turn about the middle, so that the other stands across the table.
    puppet_move(puppet, HAND_LEFT, (vec3s){{-0.1f, 0.9f, -0.7f}});
    puppet_move(puppet, HAND_RIGHT, (vec3s){{0.1f, 0.9f, -0.7f}});
    squeeze(HAND_LEFT, 1);
    squeeze(HAND_RIGHT, 1);
    puppet->input.hands[HAND_LEFT].grip.position.x = 0.1f;
    puppet_move(puppet, HAND_RIGHT, (vec3s){{-0.1f, 0.9f, -0.7f}});

    Puppet *other = puppet_new(served_address(&served), "Süd", SCHEME_SAND);
    PUPPET_UNTIL(puppet, (puppet_frame(other), head_on_show()));
    assert_at(head_on_show()->pose.position, 0, 1.6f, -1.6f);
    assert_at(pose_forward(head_on_show()->pose), 0, -sinf(0.7f), cosf(0.7f));
    assert_near(head_on_show()->scale, 1, 1e-6);
    assert_true(puppet_reads(puppet, "Süd") && !puppet_reads(puppet, "North"));
    assert_int_equal(puppet->output.scene.part_count, 4);
    puppet_free(other);
    PUPPET_UNTIL(puppet, !head_on_show());
}

TEST(a_guide_can_set_rules_and_show_a_panel_and_a_ghost) {
    enter(SCHEME_MESH);
    sculptor_impose(puppet->sculptor, &(Rules){.scheme = SCHEME_SAND});
    puppet_gesture(puppet, west_in_sand, east_in_sand);
    assert_null(sculptor_deeds(puppet->sculptor).gesture);

    Panel panel = {.pose = pose_facing((vec3s){{0, 1.4f, -1.4f}}, puppet->input.head.position)};
    panel_begin(&panel, 0.8f, 0.03f);
    panel_add_heading(&panel, "Ready?");
    panel_add_buttons(&panel, (PanelButton[]){{3, "No", false}, {4, "Yes", false}}, 2);
    sculptor_show_panel(puppet->sculptor, &panel);
    puppet_press(puppet, "Yes");
    assert_int_equal(sculptor_deeds(puppet->sculptor).button, 4);
    sculptor_show_panel(puppet->sculptor, NULL);

    sculptor_impose(puppet->sculptor, &(Rules){.scheme = SCHEME_SAND, .may_edit = true});
    puppet_toggle_menu(puppet, HAND_RIGHT);
    assert_false(puppet_reads(puppet, "Mesh") || puppet_reads(puppet, "Undo"));
    puppet_toggle_menu(puppet, HAND_RIGHT);
    Terrain *ghost = served_terrain(&served);
    live_world_show_ghost(sculptor_world(puppet->sculptor), ghost);
    terrain_free(ghost);
    puppet_gesture(puppet, west_in_sand, east_in_sand);
    await_revision(1);
    assert_true(
        json_is_false(json_object_get(json_object_get(only_entry("push"), "settings"), "settle")));
    int32_t target = puppet_page_sample(puppet, puppet_patch_at(puppet, 50, 64)->ghost, 50, 64);
    assert_near(grid_metres(puppet->output.scene.ground.grid, target), FLAT, 0);
}

int main(void) {
#define CASE(name) cmocka_unit_test_teardown(name, leave)
    const struct CMUnitTest tests[] = {
        CASE(the_world_starts_as_a_table),
        CASE(a_push_is_previewed_as_the_server_will_make_it),
        CASE(sand_let_go_above_the_ground_is_carried),
        CASE(the_mesh_scheme_pulls_a_peak),
        CASE(the_pulse_follows_the_amount_moved),
        CASE(a_gesture_in_the_air_leaves_nothing),
        CASE(the_thumbstick_sizes_the_sphere_within_limits),
        CASE(a_lost_hand_gives_its_gesture_up),
        CASE(two_hands_stretch_a_patch_flat),
        CASE(grips_move_turn_and_scale_the_table),
        CASE(one_can_step_inside_and_back),
        CASE(the_menu_and_the_buttons_choose_undo_and_redo),
        CASE(each_brush_stroke_is_one_entry),
        CASE(an_edit_that_is_pointed_at_is_undone),
        CASE(an_edit_of_a_world_that_was_replaced_is_not_offered),
        CASE(a_refused_gesture_is_taken_back_with_the_reason),
        CASE(a_notice_is_not_hidden_by_the_standing_menu),
        CASE(a_notice_is_not_hidden_by_the_menu_on_a_wrist),
        CASE(a_remote_edit_uploads_only_its_own_pages),
        CASE(saved_routes_come_and_go),
        CASE(other_people_appear_where_they_are_in_the_world),
        CASE(a_guide_can_set_rules_and_show_a_panel_and_a_ghost),
    };
    served_start(&served);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    served_remove(&served);
    return failures;
}
