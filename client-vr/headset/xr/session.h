// An OpenXR session through all its states.
#pragma once

#include "client-vr/headset/xr/controllers.h"
#include "client-vr/headset/xr/graphics.h"

// Zeroed, it is closed. So it is again after session_close(), though the instance may be kept.
typedef struct {
    XrInstance instance; // may be opened ahead of the rest, and outlast it
    bool is_runtime_stopping;
    XrSession handle;
    XrSessionState state;
    bool is_running; // between its beginning and its end: frames are due
    XrSpace room;
    XrReferenceSpaceType room_type;
    XrTime room_moves_at; // when the runtime is about to recentre it; else 0
    XrEnvironmentBlendMode blend_mode;
    Swapchain swapchains[EYE_COUNT];
    Controllers controllers;
} Session;

// Errors are as runtime.h says. Close it even if it fails.
bool session_open(Session *session, GLFWwindow *window, Error *error);
void session_close(Session *session);

// Takes the runtime's events, and begins and ends the session when it is told to.
bool session_poll(Session *session, Error *error);
