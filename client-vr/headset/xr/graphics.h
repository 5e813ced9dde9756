// Where OpenXR meets OpenGL: the session's binding to the context, and the eyes' swapchains.
#pragma once

#include "client-vr/headset/xr/runtime.h"
#include "client-vr/render/desktop.h"

enum {
    EYE_COUNT = 2,
    MOST_SWAPCHAIN_IMAGES = 16,
};

typedef struct {
    XrSwapchain handle; // lasts as long as the session
    int width, height;
    bool is_linear; // if the runtime has no sRGB format
    GLuint images[MOST_SWAPCHAIN_IMAGES];
} Swapchain;

// One that draws with the window's context.
bool graphics_create_session(XrInstance instance, XrSystemId system, GLFWwindow *window,
                             XrSession *session, Error *error);

// With its swapchains, once all that was drawn for them is done.
void graphics_destroy_session(XrSession session);

// Call it after xrBeginFrame() and xrEndFrame(). Some versions of SteamVR leave a context of their
// own current after any call that may use ours.
void graphics_reclaim_context(void);

// Of the size that the runtime recommends.
bool graphics_create_swapchains(XrInstance instance, XrSystemId system, XrSession session,
                                Swapchain swapchains[EYE_COUNT], Error *error);

// Makes a picture of the swapchain's size its newest image.
bool swapchain_present(const Swapchain *swapchain, const Canvas *canvas, Error *error);
