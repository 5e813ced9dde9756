#include "client-vr/headset/xr/graphics.h"

#include "common/base/memory.h"

#include <epoxy/glx.h>

#define GLFW_EXPOSE_NATIVE_X11
#define GLFW_EXPOSE_NATIVE_GLX
#include <GLFW/glfw3native.h>

#define XR_USE_PLATFORM_XLIB
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

// The best first. All but the first hold linear light.
static const int64_t formats[] = {GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA16, GL_RGB10_A2, GL_RGBA8};

void graphics_reclaim_context(void) {
    GLFWwindow *window = glfwGetCurrentContext(); // as far as GLFW knows
    if (glXGetCurrentContext() != glfwGetGLXContext(window)) {
        glfwMakeContextCurrent(window);
    }
}

// As xr_check(), for a call that may have used the context.
static bool check_and_reclaim(XrResult result, const char *doing, Error *error) {
    graphics_reclaim_context();
    return xr_check(result, doing, error);
}

// A session may not be made until this has been asked.
static bool check_version(XrInstance instance, XrSystemId system, Error *error) {
    PFN_xrVoidFunction ask;
    XrGraphicsRequirementsOpenGLKHR needs = {.type = XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
    XrResult result = xrGetInstanceProcAddr(instance, "xrGetOpenGLGraphicsRequirementsKHR", &ask);
    if (XR_SUCCEEDED(result)) {
        result = ((PFN_xrGetOpenGLGraphicsRequirementsKHR)ask)(instance, system, &needs);
    }
    if (!xr_check(result, "say which OpenGL it needs", error)) {
        return false;
    }
    int major = XR_VERSION_MAJOR(needs.minApiVersionSupported);
    int minor = XR_VERSION_MINOR(needs.minApiVersionSupported);
    return epoxy_gl_version() >= 10 * major + minor ||
           fail(error, ERROR_INVALID, "the OpenXR runtime needs OpenGL %d.%d, and this is %s",
                major, minor, (const char *)glGetString(GL_VERSION));
}

static void find_config(XrGraphicsBindingOpenGLXlibKHR *binding) {
    Display *display = binding->xDisplay;
    int wanted[] = {GLX_FBCONFIG_ID, 0, None};
    int count = 0;
    int visual = 0;
    glXQueryContext(display, binding->glxContext, GLX_FBCONFIG_ID, &wanted[1]);
    GLXFBConfig *configs = glXChooseFBConfig(display, DefaultScreen(display), wanted, &count);
    if (count > 0) {
        binding->glxFBConfig = configs[0];
        glXGetFBConfigAttrib(display, configs[0], GLX_VISUAL_ID, &visual);
    }
    binding->visualid = visual;
    XFree(configs);
}

bool graphics_create_session(XrInstance instance, XrSystemId system, GLFWwindow *window,
                             XrSession *session, Error *error) {
    XrGraphicsBindingOpenGLXlibKHR binding = {.type = XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR,
                                              .xDisplay = glfwGetX11Display(),
                                              .glxDrawable = glfwGetGLXWindow(window),
                                              .glxContext = glfwGetGLXContext(window)};
    find_config(&binding);
    XrSessionCreateInfo info = {
        .type = XR_TYPE_SESSION_CREATE_INFO, .next = &binding, .systemId = system};
    return check_version(instance, system, error) &&
           check_and_reclaim(xrCreateSession(instance, &info, session), "create a session", error);
}

void graphics_destroy_session(XrSession session) {
    glFinish();
    xrDestroySession(session);
    graphics_reclaim_context();
}

// 0 if it has none of ours.
static int64_t best_of(const int64_t *offered, uint32_t count) {
    for (int i = 0; i < COUNT_OF(formats); i++) {
        for (uint32_t j = 0; j < count; j++) {
            if (offered[j] == formats[i]) {
                return formats[i];
            }
        }
    }
    return 0;
}

static bool choose_format(XrSession session, int64_t *format, Error *error) {
    uint32_t count = 0;
    xrEnumerateSwapchainFormats(session, 0, &count, NULL);
    int64_t *offered = memory_new(count + 1, sizeof *offered);
    XrResult result = xrEnumerateSwapchainFormats(session, count, &count, offered);
    *format = XR_SUCCEEDED(result) ? best_of(offered, count) : 0;
    free(offered);
    return xr_check(result, "list its formats", error) &&
           (*format || fail(error, ERROR_INVALID, "the OpenXR runtime has no usual colour format"));
}

static bool list_images(Swapchain *swapchain, Error *error) {
    XrSwapchainImageOpenGLKHR images[MOST_SWAPCHAIN_IMAGES];
    for (int i = 0; i < MOST_SWAPCHAIN_IMAGES; i++) {
        images[i] = (XrSwapchainImageOpenGLKHR){.type = XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR};
    }
    uint32_t count;
    XrResult result = xrEnumerateSwapchainImages(swapchain->handle, MOST_SWAPCHAIN_IMAGES, &count,
                                                 (XrSwapchainImageBaseHeader *)images);
    for (int i = 0; i < MOST_SWAPCHAIN_IMAGES; i++) {
        swapchain->images[i] = images[i].image;
    }
    return check_and_reclaim(result, "list a swapchain's images", error);
}

static bool create_swapchain(XrSession session, const XrViewConfigurationView *eye, int64_t format,
                             Swapchain *swapchain, Error *error) {
    *swapchain = (Swapchain){.width = (int)eye->recommendedImageRectWidth,
                             .height = (int)eye->recommendedImageRectHeight,
                             .is_linear = format != GL_SRGB8_ALPHA8};
    XrSwapchainCreateInfo info = {.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                  .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT |
                                                XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT,
                                  .format = format,
                                  .sampleCount = 1,
                                  .width = swapchain->width,
                                  .height = swapchain->height,
                                  .faceCount = 1,
                                  .arraySize = 1,
                                  .mipCount = 1};
    return check_and_reclaim(xrCreateSwapchain(session, &info, &swapchain->handle),
                             "create a swapchain", error) &&
           list_images(swapchain, error);
}

bool graphics_create_swapchains(XrInstance instance, XrSystemId system, XrSession session,
                                Swapchain swapchains[EYE_COUNT], Error *error) {
    XrViewConfigurationView eyes[EYE_COUNT] = {{.type = XR_TYPE_VIEW_CONFIGURATION_VIEW},
                                               {.type = XR_TYPE_VIEW_CONFIGURATION_VIEW}};
    uint32_t count;
    int64_t format;
    XrResult result = xrEnumerateViewConfigurationViews(
        instance, system, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, EYE_COUNT, &count, eyes);
    return xr_check(result, "describe two eyes", error) && choose_format(session, &format, error) &&
           create_swapchain(session, &eyes[0], format, &swapchains[0], error) &&
           create_swapchain(session, &eyes[1], format, &swapchains[1], error);
}

static void copy_to_image(const Swapchain *swapchain, uint32_t index, const Canvas *canvas) {
    GLuint target;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           swapchain->images[index], 0);
    canvas_copy(canvas, (Rect){0, 0, canvas->width, canvas->height}, target, swapchain->width,
                swapchain->height, swapchain->is_linear);
    glDeleteFramebuffers(1, &target);
}

bool swapchain_present(const Swapchain *swapchain, const Canvas *canvas, Error *error) {
    XrSwapchainImageAcquireInfo acquire = {.type = XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
    XrSwapchainImageWaitInfo wait = {.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO,
                                     .timeout = XR_INFINITE_DURATION};
    XrSwapchainImageReleaseInfo release = {.type = XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    uint32_t index;
    glGetError(); // SteamVR may leave one of its own behind, and trip over it here
    if (!check_and_reclaim(xrAcquireSwapchainImage(swapchain->handle, &acquire, &index),
                           "lend an image", error)) {
        return false;
    }
    XrResult result;
    do {
        result = xrWaitSwapchainImage(swapchain->handle, &wait);
    } while (result == XR_TIMEOUT_EXPIRED);
    if (!check_and_reclaim(result, "free an image", error)) {
        return false;
    }
    copy_to_image(swapchain, index, canvas);
    return check_and_reclaim(xrReleaseSwapchainImage(swapchain->handle, &release),
                             "take an image back", error);
}
