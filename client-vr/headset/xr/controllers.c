#include "client-vr/headset/xr/controllers.h"

#include "client-vr/world/program.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <math.h>
#include <stdio.h>

#define NANOSECONDS 1e9
// A controller that is out of sight is trusted this long to be where the runtime guesses.
#define LONGEST_GUESS (0.5 * NANOSECONDS)
// The share of its sensor's range that counts as a full squeeze. Resting fingers give about 0.1.
#define FIRM_FORCE 0.5f

static const struct {
    const char *name, *label;
    XrActionType type;
} action_kinds[ACTION_COUNT] = {
    [ACTION_GRIP] = {"grip", "Hand", XR_ACTION_TYPE_POSE_INPUT},
    [ACTION_AIM] = {"aim", "Pointer", XR_ACTION_TYPE_POSE_INPUT},
    [ACTION_TRIGGER] = {"sculpt", "Sculpt or choose", XR_ACTION_TYPE_FLOAT_INPUT},
    [ACTION_SQUEEZE] = {"hold", "Hold the table", XR_ACTION_TYPE_FLOAT_INPUT},
    [ACTION_SQUEEZE_FORCE] = {"squeeze", "Hold the table, by force", XR_ACTION_TYPE_FLOAT_INPUT},
    [ACTION_STICK] = {"size", "Size the sphere", XR_ACTION_TYPE_VECTOR2F_INPUT},
    [ACTION_MENU] = {"menu", "Menu", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [ACTION_UNDO] = {"undo", "Undo", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [ACTION_REDO] = {"redo", "Redo", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [ACTION_PULSE] = {"pulse", "Feel the ground", XR_ACTION_TYPE_VIBRATION_OUTPUT},
};

static const char *const hand_paths[HAND_COUNT] = {"/user/hand/left", "/user/hand/right"};

// For each action, its path under each hand, where the controller has one.
typedef struct {
    const char *name;
    const char *paths[ACTION_COUNT][HAND_COUNT];
} Profile;

#define BOTH(path)                                                                                 \
    { path, path }
#define POSES_AND_PULSE                                                                            \
    [ACTION_GRIP] = BOTH("input/grip/pose"), [ACTION_AIM] = BOTH("input/aim/pose"),                \
    [ACTION_PULSE] = BOTH("output/haptic")

static const Profile profiles[] = {
    {"/interaction_profiles/oculus/touch_controller",
     {
         POSES_AND_PULSE,
         [ACTION_TRIGGER] = BOTH("input/trigger/value"),
         [ACTION_SQUEEZE] = BOTH("input/squeeze/value"),
         [ACTION_STICK] = BOTH("input/thumbstick"),
         [ACTION_MENU] = BOTH("input/thumbstick/click"),
         [ACTION_UNDO] = {"input/x/click", "input/a/click"},
         [ACTION_REDO] = {"input/y/click", "input/b/click"},
     }},
    {"/interaction_profiles/valve/index_controller",
     {
         POSES_AND_PULSE,
         [ACTION_TRIGGER] = BOTH("input/trigger/value"),
         [ACTION_SQUEEZE] = BOTH("input/squeeze/value"),
         [ACTION_SQUEEZE_FORCE] = BOTH("input/squeeze/force"),
         [ACTION_STICK] = BOTH("input/thumbstick"),
         [ACTION_MENU] = BOTH("input/thumbstick/click"),
         [ACTION_UNDO] = BOTH("input/a/click"),
         [ACTION_REDO] = BOTH("input/b/click"),
     }},
    {"/interaction_profiles/htc/vive_controller",
     {
         POSES_AND_PULSE,
         [ACTION_TRIGGER] = BOTH("input/trigger/value"),
         [ACTION_SQUEEZE] = BOTH("input/squeeze/click"),
         [ACTION_STICK] = BOTH("input/trackpad"),
         [ACTION_MENU] = BOTH("input/menu/click"),
     }},
    {"/interaction_profiles/khr/simple_controller",
     {
         POSES_AND_PULSE,
         [ACTION_TRIGGER] = BOTH("input/select/click"),
         [ACTION_MENU] = BOTH("input/menu/click"),
     }},
};

static XrPath path_of(XrInstance instance, const char *text) {
    XrPath path = XR_NULL_PATH; // which whatever takes it will refuse
    xrStringToPath(instance, text, &path);
    return path;
}

static bool create_actions(Controllers *controllers, XrInstance instance, Error *error) {
    XrActionSetCreateInfo set = {.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                 .actionSetName = "sculpting",
                                 .localizedActionSetName = "Sculpting"};
    XrResult result = xrCreateActionSet(instance, &set, &controllers->set);
    for (int i = 0; i < ACTION_COUNT && XR_SUCCEEDED(result); i++) {
        XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO,
                                   .actionType = action_kinds[i].type,
                                   .countSubactionPaths = HAND_COUNT,
                                   .subactionPaths = controllers->hands};
        text_copy(info.actionName, sizeof info.actionName, action_kinds[i].name);
        text_copy(info.localizedActionName, sizeof info.localizedActionName, action_kinds[i].label);
        result = xrCreateAction(controllers->set, &info, &controllers->actions[i]);
    }
    return xr_check(result, "create the actions", error);
}

static bool suggest(const Controllers *controllers, XrInstance instance, const Profile *profile,
                    Error *error) {
    XrActionSuggestedBinding bindings[ACTION_COUNT * HAND_COUNT];
    uint32_t count = 0;
    for (int action = 0; action < ACTION_COUNT; action++) {
        for (int hand = 0; hand < HAND_COUNT && profile->paths[action][hand]; hand++) {
            char path[XR_MAX_PATH_LENGTH];
            snprintf(path, sizeof path, "%s/%s", hand_paths[hand], profile->paths[action][hand]);
            bindings[count++] =
                (XrActionSuggestedBinding){controllers->actions[action], path_of(instance, path)};
        }
    }
    XrInteractionProfileSuggestedBinding info = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .interactionProfile = path_of(instance, profile->name),
        .countSuggestedBindings = count,
        .suggestedBindings = bindings};
    XrResult result = xrSuggestInteractionProfileBindings(instance, &info);
    if (result == XR_ERROR_PATH_UNSUPPORTED) {
        say("the OpenXR runtime refuses the bindings for %s; other controllers will work",
            profile->name);
        return true;
    }
    return xr_check(result, "bind a controller", error);
}

static bool create_space(const Controllers *controllers, Action action, int hand, XrSpace *space,
                         Error *error) {
    XrActionSpaceCreateInfo info = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                    .action = controllers->actions[action],
                                    .subactionPath = controllers->hands[hand],
                                    .poseInActionSpace.orientation.w = 1};
    return xr_check(xrCreateActionSpace(controllers->session, &info, space), "follow a hand",
                    error);
}

bool controllers_open(Controllers *controllers, XrInstance instance, XrSession session,
                      Error *error) {
    *controllers = (Controllers){.session = session};
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        controllers->hands[hand] = path_of(instance, hand_paths[hand]);
    }
    bool is_well = create_actions(controllers, instance, error);
    for (int i = 0; i < COUNT_OF(profiles) && is_well; i++) {
        is_well = suggest(controllers, instance, &profiles[i], error);
    }
    for (int hand = 0; hand < HAND_COUNT && is_well; hand++) {
        is_well = create_space(controllers, ACTION_GRIP, hand, &controllers->grips[hand], error) &&
                  create_space(controllers, ACTION_AIM, hand, &controllers->aims[hand], error);
    }
    XrSessionActionSetsAttachInfo attach = {.type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
                                            .countActionSets = 1,
                                            .actionSets = &controllers->set};
    return is_well &&
           xr_check(xrAttachSessionActionSets(session, &attach), "attach the actions", error);
}

void controllers_close(Controllers *controllers) {
    if (controllers->set) {
        xrDestroyActionSet(controllers->set);
    }
    *controllers = (Controllers){0};
}

static XrActionStateGetInfo asking(const Controllers *controllers, Action action, int hand) {
    return (XrActionStateGetInfo){.type = XR_TYPE_ACTION_STATE_GET_INFO,
                                  .action = controllers->actions[action],
                                  .subactionPath = controllers->hands[hand]};
}

// In these, an action that is unbound or cannot be read is at rest.
static bool read_button(const Controllers *controllers, Action action, int hand) {
    XrActionStateGetInfo info = asking(controllers, action, hand);
    XrActionStateBoolean state = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    xrGetActionStateBoolean(controllers->session, &info, &state);
    return state.isActive && state.currentState;
}

static float read_lever(const Controllers *controllers, Action action, int hand) {
    XrActionStateGetInfo info = asking(controllers, action, hand);
    XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    xrGetActionStateFloat(controllers->session, &info, &state);
    return state.isActive ? state.currentState : 0;
}

// An Index controller's `value` is full as soon as fingers lie on it, so its force is used instead.
// A driver that only passes for an Index may report none.
static float read_squeeze(Controllers *controllers, int hand) {
    float force = read_lever(controllers, ACTION_SQUEEZE_FORCE, hand);
    controllers->feels_force[hand] |= force > 0;
    return controllers->feels_force[hand] ? fminf(force / FIRM_FORCE, 1)
                                          : read_lever(controllers, ACTION_SQUEEZE, hand);
}

static vec2s read_stick(const Controllers *controllers, int hand) {
    XrActionStateGetInfo info = asking(controllers, ACTION_STICK, hand);
    XrActionStateVector2f state = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    xrGetActionStateVector2f(controllers->session, &info, &state);
    return state.isActive ? (vec2s){{state.currentState.x, state.currentState.y}} : (vec2s){0};
}

static bool is_switched_on(const Controllers *controllers, int hand) {
    XrActionStateGetInfo info = asking(controllers, ACTION_GRIP, hand);
    XrActionStatePose state = {.type = XR_TYPE_ACTION_STATE_POSE};
    xrGetActionStatePose(controllers->session, &info, &state);
    return state.isActive;
}

static XrSpaceLocation locate(XrSpace space, XrSpace room, XrTime time) {
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    xrLocateSpace(space, room, time, &location);
    return location;
}

static bool is_valid(XrSpaceLocation location) {
    return (location.locationFlags & XR_SPACE_LOCATION_POSITION_VALID_BIT) &&
           (location.locationFlags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
}

static HandInput read_hand(Controllers *controllers, int hand, XrSpace room, XrTime time) {
    XrSpaceLocation grip = locate(controllers->grips[hand], room, time);
    XrSpaceLocation aim = locate(controllers->aims[hand], room, time);
    if (grip.locationFlags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT) {
        controllers->last_seen[hand] = time;
    }
    if (!is_switched_on(controllers, hand) || !is_valid(grip) ||
        (double)(time - controllers->last_seen[hand]) > LONGEST_GUESS) {
        return (HandInput){0};
    }
    return (HandInput){.tracked = true,
                       .grip = pose_from_xr(grip.pose),
                       .aim = pose_from_xr(is_valid(aim) ? aim.pose : grip.pose),
                       .trigger = read_lever(controllers, ACTION_TRIGGER, hand),
                       .squeeze = read_squeeze(controllers, hand),
                       .stick = read_stick(controllers, hand),
                       .menu = read_button(controllers, ACTION_MENU, hand),
                       .undo = read_button(controllers, ACTION_UNDO, hand),
                       .redo = read_button(controllers, ACTION_REDO, hand)};
}

bool controllers_read(Controllers *controllers, XrSpace room, XrTime time,
                      HandInput hands[HAND_COUNT], Error *error) {
    XrActiveActionSet active = {.actionSet = controllers->set};
    XrActionsSyncInfo info = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    XrResult result = xrSyncActions(controllers->session, &info);
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        // Without the focus it succeeds in another way.
        hands[hand] =
            result == XR_SUCCESS ? read_hand(controllers, hand, room, time) : (HandInput){0};
    }
    return xr_check(result, "read the controllers", error);
}

void controllers_pulse(const Controllers *controllers, const Pulse pulses[HAND_COUNT]) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        XrHapticActionInfo info = {.type = XR_TYPE_HAPTIC_ACTION_INFO,
                                   .action = controllers->actions[ACTION_PULSE],
                                   .subactionPath = controllers->hands[hand]};
        XrHapticVibration pulse = {.type = XR_TYPE_HAPTIC_VIBRATION,
                                   .duration = (XrDuration)(pulses[hand].seconds * NANOSECONDS),
                                   .frequency = XR_FREQUENCY_UNSPECIFIED,
                                   .amplitude = pulses[hand].amplitude};
        if (pulse.amplitude > 0) {
            xrApplyHapticFeedback(controllers->session, &info, (XrHapticBaseHeader *)&pulse);
        }
    }
}
