// The window on the desktop, and with it the OpenGL context that all drawing uses.
#pragma once

#include "client-vr/render/canvas.h"
#include "client-vr/render/view.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef enum {
    DESKTOP_MAIN,   // in place of a headset
    DESKTOP_MIRROR, // for onlookers
    DESKTOP_HIDDEN,
} DesktopUse;

// Starts GLFW, which desktop_open() does for itself.
bool desktop_start(Error *error);

// Makes its context current. A `size` of zeros chooses one that suits the screen.
GLFWwindow *desktop_open(DesktopUse use, const char *title, const int size[2], Error *error);

// Takes NULL too.
void desktop_close(GLFWwindow *window);

// Not if it is hidden or minimised: showing a picture might then stall.
bool desktop_is_seen(GLFWwindow *window);

// Fills the window with as much of a view's picture as fits, about the way that it faces.
void desktop_show(GLFWwindow *window, const Canvas *canvas, const View *view);
