// The two controllers, as OpenXR actions. Either hand does everything.
#pragma once

#include "client-vr/headset/sculptor/sculptor.h"
#include "client-vr/headset/xr/runtime.h"

typedef enum {
    ACTION_GRIP,
    ACTION_AIM,
    ACTION_TRIGGER,
    ACTION_SQUEEZE,
    ACTION_SQUEEZE_FORCE,
    ACTION_STICK,
    ACTION_MENU,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_PULSE,
    ACTION_COUNT,
} Action;

// Zeroed, they are closed.
typedef struct {
    XrSession session;
    XrActionSet set;
    XrAction actions[ACTION_COUNT];
    XrPath hands[HAND_COUNT];
    XrSpace grips[HAND_COUNT], aims[HAND_COUNT];
    XrTime last_seen[HAND_COUNT];
    bool feels_force[HAND_COUNT]; // it has reported some
} Controllers;

// Close them even if it fails.
bool controllers_open(Controllers *controllers, XrInstance instance, XrSession session,
                      Error *error);

// After their session has been destroyed.
void controllers_close(Controllers *controllers);

// As they will be in the room at that time.
bool controllers_read(Controllers *controllers, XrSpace room, XrTime time,
                      HandInput hands[HAND_COUNT], Error *error);

void controllers_pulse(const Controllers *controllers, const Pulse pulses[HAND_COUNT]);
