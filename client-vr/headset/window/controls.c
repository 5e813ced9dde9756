#include "client-vr/headset/window/controls.h"

#include "common/base/memory.h"

#include <ctype.h>
#include <string.h>

// Keys by their places on a US keyboard. Mouse buttons have numbers that no key has.
static const struct {
    int code;
    Control control;
} bindings[] = {
    {GLFW_MOUSE_BUTTON_LEFT, CONTROL_SCULPT},
    {GLFW_MOUSE_BUTTON_MIDDLE, CONTROL_HOLD_TABLE},
    {GLFW_KEY_G, CONTROL_HOLD_TABLE},
    {GLFW_MOUSE_BUTTON_RIGHT, CONTROL_LOOK},
    {GLFW_KEY_LEFT_SHIFT, CONTROL_LIFT},
    {GLFW_KEY_RIGHT_SHIFT, CONTROL_LIFT},
    {GLFW_KEY_T, CONTROL_PIN_HAND},
    {GLFW_KEY_TAB, CONTROL_MENU},
    {GLFW_KEY_ESCAPE, CONTROL_CANCEL},
    {GLFW_KEY_HOME, CONTROL_HOME},
    {GLFW_KEY_RIGHT_BRACKET, CONTROL_GROW},
    {GLFW_KEY_LEFT_BRACKET, CONTROL_SHRINK},
    {GLFW_KEY_Q, CONTROL_TURN_LEFT},
    {GLFW_KEY_E, CONTROL_TURN_RIGHT},
    {GLFW_KEY_EQUAL, CONTROL_ENLARGE},
    {GLFW_KEY_MINUS, CONTROL_REDUCE},
    {GLFW_KEY_W, CONTROL_FORWARD},
    {GLFW_KEY_S, CONTROL_BACK},
    {GLFW_KEY_D, CONTROL_RIGHT},
    {GLFW_KEY_A, CONTROL_LEFT},
    {GLFW_KEY_R, CONTROL_UP},
    {GLFW_KEY_F, CONTROL_DOWN},
};

static void remember(Controls *controls) {
    if (controls->waiting_count < MOST_WAITING_STATES) {
        controls->waiting[controls->waiting_count++] = controls->now;
        controls->now.wheel = 0;
    }
}

// A gesture is seen to reach its end before it is let go.
static void set_held(Controls *controls, Control control, bool is_held) {
    if (!is_held && (control == CONTROL_SCULPT || control == CONTROL_HOLD_TABLE)) {
        remember(controls);
    }
    controls->now.held[control] = is_held;
    remember(controls);
}

static void on_button(GLFWwindow *window, int code, int action, int modifiers) {
    (void)modifiers;
    for (int i = 0; i < COUNT_OF(bindings) && action != GLFW_REPEAT; i++) {
        if (bindings[i].code == code) {
            set_held(glfwGetWindowUserPointer(window), bindings[i].control, action == GLFW_PRESS);
        }
    }
}

// The Latin letter on a key, wherever the layout puts it. In a layout with other letters, it is the
// one that a US keyboard has there.
static int letter_of(int key, int scancode) {
    const char *name = glfwGetKeyName(key, scancode);
    return name && isascii(name[0]) ? toupper(name[0]) : key;
}

static void on_shortcut(Controls *controls, int letter, bool is_shifted) {
    if (letter == 'Z' || letter == 'Y') {
        Control control = letter == 'Z' && !is_shifted ? CONTROL_UNDO : CONTROL_REDO;
        set_held(controls, control, true);
        set_held(controls, control, false);
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    if (action == GLFW_PRESS && (modifiers & GLFW_MOD_CONTROL)) {
        on_shortcut(glfwGetWindowUserPointer(window), letter_of(key, scancode),
                    modifiers & GLFW_MOD_SHIFT);
    } else {
        on_button(window, key, action, modifiers);
    }
}

static void on_move(GLFWwindow *window, double x, double y) {
    Controls *controls = glfwGetWindowUserPointer(window);
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    if (width > 0 && height > 0) {
        controls->now.pointer = (vec2s){{(float)(x / width), (float)(y / height)}};
    }
}

static void on_wheel(GLFWwindow *window, double sideways, double forward) {
    (void)sideways;
    Controls *controls = glfwGetWindowUserPointer(window);
    controls->now.wheel += (float)forward;
}

void controls_attach(Controls *controls, GLFWwindow *window) {
    *controls = (Controls){.now.pointer = {{0.5f, 0.5f}}};
    glfwSetWindowUserPointer(window, controls);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetScrollCallback(window, on_wheel);
}

ControlState controls_next(Controls *controls) {
    if (controls->waiting_count == 0) {
        remember(controls);
    }
    ControlState state = controls->waiting[0];
    controls->waiting_count--;
    memmove(controls->waiting, controls->waiting + 1, controls->waiting_count * sizeof state);
    return state;
}
