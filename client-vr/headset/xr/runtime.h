// The OpenXR runtime, and what its answers mean.
#pragma once

#include "client-vr/world/scene.h"

#include <openxr/openxr.h>

// Errors here are ERROR_UNAVAILABLE if a runtime or a headset is absent or lost, and so may come
// back. Others will not pass with time.

// Turns a failure into an error that says what was being done.
bool xr_check(XrResult result, const char *doing, Error *error);

// Where there is no runtime, the error says what to install.
bool runtime_open(XrInstance *instance, Error *error);

// Whether an instance is better kept from one session to the next, and left for the process's end.
bool runtime_must_stay_open(XrInstance instance);

bool runtime_find_headset(XrInstance instance, XrSystemId *system, Error *error);

Pose pose_from_xr(XrPosef pose);
