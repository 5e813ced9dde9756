// What the OpenXR specification lets a runtime do, and Monado never does: the real session, frames
// and controllers, under a scripted runtime.
#include "client-vr/headset/xr/frame.h"
#include "tests/rigs/xr/script.h"

#include "tests/unit/support/expect.h"

static Session session;
static SculptorInput input;
static Error error;

static int open_session(void **state) {
    (void)state;
    script_reset();
    session = (Session){0};
    error = (Error){0};
    script_enter(XR_SESSION_STATE_READY);
    assert_true(session_open(&session, NULL, &error) && session_poll(&session, &error));
    assert_true(session.is_running);
    return 0;
}

static bool run_frame(void) {
    Frame frame;
    return session_poll(&session, &error) && frame_begin(&session, &frame, &input, &error) &&
           frame_end(&session, &frame, &error);
}

static void assert_frame(bool is_shown, bool has_hands) {
    assert_true(run_frame());
    assert_int_equal(script.layers_shown, is_shown);
    assert_int_equal(input.head_tracked, is_shown);
    assert_int_equal(input.hands[HAND_RIGHT].tracked, has_hands);
}

TEST(a_lost_head_shows_nothing_and_lets_go_of_the_hands) {
    assert_frame(true, true);
    script.view_flags = XR_VIEW_STATE_ORIENTATION_VALID_BIT;
    assert_frame(false, false);
    script.view_flags |= XR_VIEW_STATE_POSITION_VALID_BIT;
    assert_frame(true, true);
}

TEST(without_the_focus_it_draws_on_with_no_hands) {
    script.sync_result = XR_SESSION_NOT_FOCUSED;
    assert_frame(true, false);
}

TEST(a_frame_that_is_not_wanted_is_not_located) {
    script.should_render = false;
    script.locate_result = XR_ERROR_VALIDATION_FAILURE;
    assert_frame(false, false);
}

TEST(a_refused_time_or_pose_costs_only_that_frame) {
    script.locate_result = XR_ERROR_TIME_INVALID;
    assert_frame(false, false);
    script.locate_result = XR_SUCCESS;
    script.end_result = XR_ERROR_POSE_INVALID;
    assert_true(run_frame());
    script.end_result = XR_ERROR_LAYER_INVALID;
    assert_false(run_frame());
    assert_contains(error.message, "XR_ERROR_LAYER_INVALID");
}

TEST(a_loss_that_is_reported_as_a_success_is_waited_out) {
    script.wait_result = XR_SESSION_LOSS_PENDING;
    assert_false(run_frame());
    assert_int_equal(error.code, ERROR_UNAVAILABLE);
}

TEST(a_runtime_that_says_to_exit_and_then_goes_is_not_waited_for) {
    script_enter(XR_SESSION_STATE_STOPPING);
    script_enter(XR_SESSION_STATE_EXITING);
    script_stop_runtime();
    assert_true(session_poll(&session, &error));
    assert_int_equal(session.state, XR_SESSION_STATE_EXITING);
}

TEST(only_the_recentring_of_its_own_room_lets_go_of_the_hands) {
    script_recentre(XR_REFERENCE_SPACE_TYPE_LOCAL);
    assert_frame(true, true);
    script_recentre(XR_REFERENCE_SPACE_TYPE_STAGE);
    assert_frame(true, false);
    assert_frame(true, true);
}

static float squeeze_of(float value, float force) {
    script.squeeze_value = value;
    script.squeeze_force = force;
    assert_true(run_frame());
    return input.hands[HAND_RIGHT].squeeze;
}

TEST(fingers_that_rest_on_a_grip_that_feels_force_do_not_hold_the_table) {
    assert_near(squeeze_of(1, 0), 1, 0);
    assert_true(squeeze_of(1, 0.1f) < 0.4);
    assert_true(squeeze_of(1, 0.4f) > 0.6);
    assert_near(squeeze_of(1, 0), 0, 0);
}

TEST(a_controller_that_the_runtime_does_not_know_costs_no_session) {
    session_close(&session);
    script.suggest_result = XR_ERROR_PATH_UNSUPPORTED;
    assert_true(session_open(&session, NULL, &error));
}

TEST(steamvr_keeps_its_instance_until_it_stops) {
    script.name = "SteamVR/OpenXR";
    script_enter(XR_SESSION_STATE_LOSS_PENDING); // and is still to be read in the next session
    session_close(&session);
    assert_int_equal(script.instances, 1);
    assert_true(session_open(&session, NULL, &error) && session_poll(&session, &error));
    assert_int_equal(script.instances, 1);
    assert_int_equal(script.action_sets, 1);
    script_stop_runtime();
    assert_false(session_poll(&session, &error));
    session_close(&session);
    assert_int_equal(script.instances, 0);
}

TEST(another_runtime_is_left_whole) {
    session_close(&session);
    assert_int_equal(script.instances + script.action_sets, 0);
}

#define IN_SESSION(test) cmocka_unit_test_setup(test, open_session)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SESSION(a_lost_head_shows_nothing_and_lets_go_of_the_hands),
        IN_SESSION(without_the_focus_it_draws_on_with_no_hands),
        IN_SESSION(a_frame_that_is_not_wanted_is_not_located),
        IN_SESSION(a_refused_time_or_pose_costs_only_that_frame),
        IN_SESSION(a_loss_that_is_reported_as_a_success_is_waited_out),
        IN_SESSION(a_runtime_that_says_to_exit_and_then_goes_is_not_waited_for),
        IN_SESSION(only_the_recentring_of_its_own_room_lets_go_of_the_hands),
        IN_SESSION(fingers_that_rest_on_a_grip_that_feels_force_do_not_hold_the_table),
        IN_SESSION(a_controller_that_the_runtime_does_not_know_costs_no_session),
        IN_SESSION(steamvr_keeps_its_instance_until_it_stops),
        IN_SESSION(another_runtime_is_left_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
