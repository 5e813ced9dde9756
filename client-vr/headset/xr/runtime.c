#include "client-vr/headset/xr/runtime.h"

#include <openxr/openxr_reflection.h>
#include <stdlib.h>
#include <string.h>

static const char *result_name(XrResult result) {
    switch (result) {
#define NAME_CASE(name, value)                                                                     \
    case name:                                                                                     \
        return #name;
        XR_LIST_ENUM_XrResult(NAME_CASE)
#undef NAME_CASE
    }
    return "an unknown error";
}

// XR_SESSION_LOSS_PENDING counts as a success, but what was asked for has not been done.
bool xr_check(XrResult result, const char *doing, Error *error) {
    bool is_lost = result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST ||
                   result == XR_SESSION_LOSS_PENDING || result == XR_ERROR_SYSTEM_INVALID ||
                   result == XR_ERROR_RUNTIME_FAILURE;
    return (XR_SUCCEEDED(result) && !is_lost) ||
           fail(error, is_lost ? ERROR_UNAVAILABLE : ERROR_INTERNAL,
                "the OpenXR runtime could not %s (%s)", doing, result_name(result));
}

bool runtime_open(XrInstance *instance, Error *error) {
    // The loader's own complaints would bury ours.
    setenv("XR_LOADER_DEBUG", "none", false);
    const char *extension = "XR_KHR_opengl_enable";
    XrInstanceCreateInfo info = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "Knoll", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = 1,
        .enabledExtensionNames = &extension};
    XrResult result = xrCreateInstance(&info, instance);
    if (XR_SUCCEEDED(result)) {
        return true;
    }
    *instance = XR_NULL_HANDLE;
    if (result == XR_ERROR_EXTENSION_NOT_PRESENT) {
        return fail(error, ERROR_INVALID,
                    "this OpenXR runtime cannot take OpenGL (%s): use SteamVR, Monado or WiVRn",
                    extension);
    }
    return fail(error, ERROR_UNAVAILABLE,
                "no OpenXR runtime answers (%s). Install and start one: SteamVR for an Index or a "
                "Vive, WiVRn for a Quest or a Pico, or Monado. Make it the active runtime, or name "
                "its manifest in XR_RUNTIME_JSON. With no headset, use --window",
                result_name(result));
}

// SteamVR for Linux is known to hang in xrDestroyInstance(). Other runtimes may learn of a headset
// only as an instance is made.
bool runtime_must_stay_open(XrInstance instance) {
    XrInstanceProperties about = {.type = XR_TYPE_INSTANCE_PROPERTIES};
    return xrGetInstanceProperties(instance, &about) == XR_SUCCESS &&
           strstr(about.runtimeName, "SteamVR") != NULL;
}

bool runtime_find_headset(XrInstance instance, XrSystemId *system, Error *error) {
    XrSystemGetInfo info = {.type = XR_TYPE_SYSTEM_GET_INFO,
                            .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrResult result = xrGetSystem(instance, &info, system);
    if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE) {
        return fail(error, ERROR_UNAVAILABLE, "no headset is connected");
    }
    return xr_check(result, "find a headset", error);
}

Pose pose_from_xr(XrPosef pose) {
    XrQuaternionf turn = pose.orientation;
    return (Pose){{{pose.position.x, pose.position.y, pose.position.z}},
                  {{turn.x, turn.y, turn.z, turn.w}}};
}
