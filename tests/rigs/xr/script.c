#include "tests/rigs/xr/script.h"

#include "client-vr/headset/xr/graphics.h"
#include "common/base/text.h"

#include <string.h>

// It stands in for functions that are declared elsewhere, and needs few of their parameters.
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

enum {
    MOST_EVENTS = 8,
    MOST_SESSIONS = 4,
    FRAME_NANOSECONDS = 11111111,
};

Script script;

// Handles are the addresses of these.
static char anything, value_action, force_action, sessions[MOST_SESSIONS];

static struct {
    XrEventDataBuffer events[MOST_EVENTS];
    int queued, polled;
    int sessions_ended;
    XrTime time;
} now;

void script_reset(void) {
    memset(&now, 0, sizeof now);
    script = (Script){.name = "Scripted",
                      .should_render = true,
                      .view_flags =
                          XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT};
}

static XrSession present_session(void) {
    return (XrSession)&sessions[now.sessions_ended];
}

static void queue(const void *event, size_t size) {
    memcpy(&now.events[now.queued++], event, size);
}

void script_enter(XrSessionState state) {
    XrEventDataSessionStateChanged event = {.type = XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED,
                                            .session = present_session(),
                                            .state = state};
    queue(&event, sizeof event);
}

void script_recentre(XrReferenceSpaceType space) {
    XrEventDataReferenceSpaceChangePending event = {
        .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
        .session = present_session(),
        .referenceSpaceType = space,
        .changeTime = now.time + 1};
    queue(&event, sizeof event);
}

void script_stop_runtime(void) {
    XrEventDataInstanceLossPending event = {.type = XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING};
    queue(&event, sizeof event);
}

XrResult xrPollEvent(XrInstance instance, XrEventDataBuffer *event) {
    if (now.polled == now.queued) {
        return XR_EVENT_UNAVAILABLE;
    }
    *event = now.events[now.polled++];
    return XR_SUCCESS;
}

XrResult xrCreateInstance(const XrInstanceCreateInfo *info, XrInstance *instance) {
    script.instances++;
    *instance = (XrInstance)&anything;
    return XR_SUCCESS;
}

XrResult xrDestroyInstance(XrInstance instance) {
    script.instances--;
    return XR_SUCCESS;
}

XrResult xrGetInstanceProperties(XrInstance instance, XrInstanceProperties *about) {
    text_copy(about->runtimeName, sizeof about->runtimeName, script.name);
    return XR_SUCCESS;
}

bool graphics_create_session(XrInstance instance, XrSystemId system, GLFWwindow *window,
                             XrSession *session, Error *error) {
    *session = present_session();
    return true;
}

void graphics_destroy_session(XrSession session) {
    now.sessions_ended++;
}

bool graphics_create_swapchains(XrInstance instance, XrSystemId system, XrSession session,
                                Swapchain swapchains[EYE_COUNT], Error *error) {
    return true;
}

void graphics_reclaim_context(void) {
}

XrResult xrWaitFrame(XrSession session, const XrFrameWaitInfo *info, XrFrameState *state) {
    now.time += FRAME_NANOSECONDS;
    state->predictedDisplayTime = now.time;
    state->shouldRender = script.should_render;
    return script.wait_result;
}

XrResult xrLocateViews(XrSession session, const XrViewLocateInfo *info, XrViewState *state,
                       uint32_t capacity, uint32_t *count, XrView *views) {
    state->viewStateFlags = script.view_flags;
    views[0].pose.orientation.w = views[1].pose.orientation.w = 1;
    return script.locate_result;
}

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo *info) {
    script.layers_shown = (int)info->layerCount;
    return script.end_result;
}

XrResult xrCreateActionSet(XrInstance instance, const XrActionSetCreateInfo *info,
                           XrActionSet *set) {
    script.action_sets++;
    *set = (XrActionSet)&anything;
    return XR_SUCCESS;
}

XrResult xrDestroyActionSet(XrActionSet set) {
    script.action_sets--;
    return XR_SUCCESS;
}

XrResult xrCreateAction(XrActionSet set, const XrActionCreateInfo *info, XrAction *action) {
    *action = (XrAction)(strcmp(info->actionName, "hold") == 0      ? &value_action
                         : strcmp(info->actionName, "squeeze") == 0 ? &force_action
                                                                    : &anything);
    return XR_SUCCESS;
}

XrResult xrSuggestInteractionProfileBindings(XrInstance instance,
                                             const XrInteractionProfileSuggestedBinding *info) {
    return script.suggest_result;
}

XrResult xrSyncActions(XrSession session, const XrActionsSyncInfo *info) {
    return script.sync_result;
}

XrResult xrGetActionStateFloat(XrSession session, const XrActionStateGetInfo *info,
                               XrActionStateFloat *state) {
    bool is_value = info->action == (XrAction)&value_action;
    state->isActive = is_value || info->action == (XrAction)&force_action;
    state->currentState = is_value ? script.squeeze_value : script.squeeze_force;
    return XR_SUCCESS;
}

XrResult xrGetActionStatePose(XrSession session, const XrActionStateGetInfo *info,
                              XrActionStatePose *state) {
    state->isActive = XR_TRUE;
    return XR_SUCCESS;
}

XrResult xrLocateSpace(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *location) {
    location->locationFlags = XR_SPACE_LOCATION_ORIENTATION_VALID_BIT |
                              XR_SPACE_LOCATION_POSITION_VALID_BIT |
                              XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    location->pose.orientation.w = 1;
    return XR_SUCCESS;
}

#define SUCCEEDS(declaration)                                                                      \
    XrResult declaration {                                                                         \
        return XR_SUCCESS;                                                                         \
    }

SUCCEEDS(xrGetSystem(XrInstance instance, const XrSystemGetInfo *info, XrSystemId *system))
SUCCEEDS(xrStringToPath(XrInstance instance, const char *text, XrPath *path))
SUCCEEDS(xrEnumerateEnvironmentBlendModes(XrInstance instance, XrSystemId system,
                                          XrViewConfigurationType views, uint32_t capacity,
                                          uint32_t *count, XrEnvironmentBlendMode *modes))
SUCCEEDS(xrCreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo *info,
                                XrSpace *space))
SUCCEEDS(xrCreateActionSpace(XrSession session, const XrActionSpaceCreateInfo *info,
                             XrSpace *space))
SUCCEEDS(xrAttachSessionActionSets(XrSession session, const XrSessionActionSetsAttachInfo *info))
SUCCEEDS(xrBeginSession(XrSession session, const XrSessionBeginInfo *info))
SUCCEEDS(xrEndSession(XrSession session))
SUCCEEDS(xrBeginFrame(XrSession session, const XrFrameBeginInfo *info))
SUCCEEDS(xrGetActionStateBoolean(XrSession session, const XrActionStateGetInfo *info,
                                 XrActionStateBoolean *state))
SUCCEEDS(xrGetActionStateVector2f(XrSession session, const XrActionStateGetInfo *info,
                                  XrActionStateVector2f *state))
SUCCEEDS(xrApplyHapticFeedback(XrSession session, const XrHapticActionInfo *info,
                               const XrHapticBaseHeader *pulse))
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
