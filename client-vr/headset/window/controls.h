// The mouse and the keys, as one state a frame. No press or release is lost or run together with
// another, however slow the frames are.
#pragma once

#include "client-vr/render/desktop.h"

typedef enum {
    CONTROL_SCULPT,
    CONTROL_HOLD_TABLE,
    CONTROL_LOOK,
    CONTROL_LIFT,
    CONTROL_PIN_HAND,
    CONTROL_MENU,
    CONTROL_UNDO,
    CONTROL_REDO,
    CONTROL_CANCEL,
    CONTROL_HOME,
    // Each of these pairs runs one way and back.
    CONTROL_GROW,
    CONTROL_SHRINK,
    CONTROL_TURN_LEFT,
    CONTROL_TURN_RIGHT,
    CONTROL_ENLARGE,
    CONTROL_REDUCE,
    CONTROL_FORWARD,
    CONTROL_BACK,
    CONTROL_RIGHT,
    CONTROL_LEFT,
    CONTROL_UP,
    CONTROL_DOWN,
    CONTROL_COUNT,
} Control;

typedef struct {
    bool held[CONTROL_COUNT];
    vec2s pointer; // shares of the window, from its top left corner
    float wheel;   // notches forward since the last state
} ControlState;

enum {
    MOST_WAITING_STATES = 64
};

typedef struct {
    ControlState now;
    ControlState waiting[MOST_WAITING_STATES]; // as it was after each press and release
    int waiting_count;
} Controls;

// The controls must not move while the window is open.
void controls_attach(Controls *controls, GLFWwindow *window);

ControlState controls_next(Controls *controls);

// 1, -1 or 0, from the first of a pair.
static inline float control_axis(const ControlState *state, Control first) {
    return (float)(state->held[first] - state->held[first + 1]);
}
