#include "client-vr/render/desktop.h"

#include "common/base/memory.h"

#include <errno.h>
#include <math.h>

// Of the screen's width and height.
#define MAIN_SHARE 0.8
#define MIRROR_SHARE 0.35

static const char *last_complaint(void) {
    const char *complaint = NULL;
    glfwGetError(&complaint);
    return complaint ? complaint : "no reason was given";
}

static Rect work_area(void) {
    int x = 0, y = 0, width = 0, height = 0;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (monitor) {
        glfwGetMonitorWorkarea(monitor, &x, &y, &width, &height);
    }
    return width > 0 ? (Rect){x, y, x + width, y + height} : (Rect){0, 0, 1280, 720};
}

bool desktop_start(Error *error) {
#ifdef GLFW_PLATFORM_X11
    // From 3.4 on GLFW prefers Wayland, where there is no GLX context to give to OpenXR.
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    return glfwInit() || fail(error, ERROR_UNAVAILABLE, "it needs an X11 or XWayland display (%s)",
                              last_complaint());
}

// With the newest OpenGL to be had. The drawing needs only the oldest, but an OpenXR runtime wants
// more, and NVIDIA's driver gives no more than it is asked for.
static GLFWwindow *create_window(int width, int height, const char *title) {
    static const int versions[][2] = {{4, 6}, {4, 5}, {4, 3}, {3, 3}};
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, program_invocation_short_name);
    GLFWwindow *window = NULL;
    for (int i = 0; i < COUNT_OF(versions) && !window; i++) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, versions[i][0]);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, versions[i][1]);
        window = glfwCreateWindow(width, height, title, NULL, NULL);
    }
    return window;
}

GLFWwindow *desktop_open(DesktopUse use, const char *title, const int size[2], Error *error) {
    if (!desktop_start(error)) {
        return NULL;
    }
    Rect area = work_area();
    double share = use == DESKTOP_MAIN ? MAIN_SHARE : MIRROR_SHARE;
    int width = size[0] > 0 ? size[0] : (int)(share * rect_width(area));
    int height = size[1] > 0 ? size[1] : (int)(share * rect_height(area));
    GLFWwindow *window = create_window(width, height, title);
    if (!window) {
        error_set(error, ERROR_UNAVAILABLE, "it needs OpenGL 3.3 (%s)", last_complaint());
        glfwTerminate();
        return NULL;
    }
    glfwMakeContextCurrent(window);
    // A headset sets its own pace, which waiting for the monitor would spoil.
    glfwSwapInterval(use == DESKTOP_MAIN);
    if (use == DESKTOP_MIRROR) {
        glfwSetWindowPos(window, area.x1 - width, area.y1 - height);
    }
    if (use != DESKTOP_HIDDEN) {
        glfwShowWindow(window);
    }
    return window;
}

void desktop_close(GLFWwindow *window) {
    if (window) {
        glfwDestroyWindow(window);
        glfwTerminate();
    }
}

bool desktop_is_seen(GLFWwindow *window) {
    return glfwGetWindowAttrib(window, GLFW_VISIBLE) &&
           !glfwGetWindowAttrib(window, GLFW_ICONIFIED);
}

// Where a part of this length starts, if it is as near to being centred on `centre` as it can be.
static int start_of(double centre, int length, int whole) {
    return (int)clamp(round(centre * whole - length / 2.0), 0, whole - length);
}

void desktop_show(GLFWwindow *window, const Canvas *canvas, const View *view) {
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    if (width <= 0 || height <= 0) {
        return;
    }
    // A headset's pixels need not be square, so the shapes are compared one metre ahead.
    double across = view->right - view->left;
    double upward = view->up - view->down;
    double pixel = fmin(across / width, upward / height);
    int part_width = (int)round(canvas->width * pixel * width / across);
    int part_height = (int)round(canvas->height * pixel * height / upward);
    int left = start_of(-view->left / across, part_width, canvas->width);
    int bottom = start_of(-view->down / upward, part_height, canvas->height);
    canvas_copy(canvas, (Rect){left, bottom, left + part_width, bottom + part_height}, 0, width,
                height, false);
    glfwSwapBuffers(window);
}
