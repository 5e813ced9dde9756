#include "client-vr/headset/xr/session.h"

// Where the floor is taken to be by a runtime that does not know it: metres below the first gaze.
#define USUAL_EYE_HEIGHT 1.5f

enum {
    MOST_CHOICES = 16
};

static bool create_room(Session *session, Error *error) {
    XrReferenceSpaceCreateInfo info = {.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                       .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE,
                                       .poseInReferenceSpace.orientation.w = 1};
    XrResult result = xrCreateReferenceSpace(session->handle, &info, &session->room);
    if (result == XR_ERROR_REFERENCE_SPACE_UNSUPPORTED) {
        info.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL;
        info.poseInReferenceSpace.position.y = -USUAL_EYE_HEIGHT;
        result = xrCreateReferenceSpace(session->handle, &info, &session->room);
    }
    session->room_type = info.referenceSpaceType;
    return xr_check(result, "place the room", error);
}

// The one that the runtime likes best. Every pixel drawn is opaque, which suits them all.
static bool choose_blend_mode(Session *session, XrSystemId system, Error *error) {
    XrEnvironmentBlendMode modes[MOST_CHOICES] = {XR_ENVIRONMENT_BLEND_MODE_OPAQUE};
    uint32_t count;
    XrResult result = xrEnumerateEnvironmentBlendModes(session->instance, system,
                                                       XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                                       MOST_CHOICES, &count, modes);
    session->blend_mode = modes[0];
    return xr_check(result, "list its blend modes", error);
}

bool session_open(Session *session, GLFWwindow *window, Error *error) {
    XrSystemId system;
    return (session->instance || runtime_open(&session->instance, error)) &&
           runtime_find_headset(session->instance, &system, error) &&
           choose_blend_mode(session, system, error) &&
           graphics_create_session(session->instance, system, window, &session->handle, error) &&
           create_room(session, error) &&
           graphics_create_swapchains(session->instance, system, session->handle,
                                      session->swapchains, error) &&
           controllers_open(&session->controllers, session->instance, session->handle, error);
}

// Each handle takes its children with it.
void session_close(Session *session) {
    if (session->handle) {
        graphics_destroy_session(session->handle);
    }
    controllers_close(&session->controllers);
    XrInstance instance = session->instance;
    if (instance && (session->is_runtime_stopping || !runtime_must_stay_open(instance))) {
        xrDestroyInstance(instance);
        instance = XR_NULL_HANDLE;
    }
    *session = (Session){.instance = instance};
}

static bool enter_state(Session *session, XrSessionState state, Error *error) {
    XrSessionBeginInfo begin = {.type = XR_TYPE_SESSION_BEGIN_INFO,
                                .primaryViewConfigurationType =
                                    XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    session->state = state;
    switch (state) {
    case XR_SESSION_STATE_READY:
        session->is_running = true;
        return xr_check(xrBeginSession(session->handle, &begin), "begin the session", error);
    case XR_SESSION_STATE_STOPPING:
        session->is_running = false;
        return xr_check(xrEndSession(session->handle), "end the session", error);
    case XR_SESSION_STATE_LOSS_PENDING:
        return fail(error, ERROR_UNAVAILABLE, "the headset has gone");
    default:
        // Whether to draw comes with each frame, and whether there is input with each reading.
        return true;
    }
}

// An instance that was kept may still have news of the session before.
static bool take_event(Session *session, const XrEventDataBuffer *event, Error *error) {
    const XrEventDataSessionStateChanged *change = (const void *)event;
    const XrEventDataReferenceSpaceChangePending *move = (const void *)event;
    switch (event->type) {
    case XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED:
        return change->session != session->handle || enter_state(session, change->state, error);
    case XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
        if (move->session == session->handle && move->referenceSpaceType == session->room_type) {
            session->room_moves_at = move->changeTime;
        }
        return true;
    case XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING:
        session->is_runtime_stopping = true;
        return fail(error, ERROR_UNAVAILABLE, "the OpenXR runtime is stopping");
    default:
        return true;
    }
}

// A runtime that has said to exit may go at once, and that is then no loss to wait out.
bool session_poll(Session *session, Error *error) {
    while (session->state != XR_SESSION_STATE_EXITING) {
        XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = xrPollEvent(session->instance, &event);
        if (result != XR_SUCCESS) {
            return xr_check(result, "tell its news", error);
        }
        if (!take_event(session, &event, error)) {
            return false;
        }
    }
    return true;
}
