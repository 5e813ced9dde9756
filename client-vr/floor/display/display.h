// The floor's window: full screen on a projector, or one to walk in with the mouse.
#pragma once

#include "client-vr/floor/controller.h"

typedef enum {
    DISPLAY_PROJECTOR,
    DISPLAY_SIMULATOR,
} DisplayUse;

typedef struct Display Display;

// The config must outlast it.
Display *display_open(DisplayUse use, const Config *config, Error *error);

// Takes NULL too.
void display_close(Display *display);

// Heeds the mouse and keys, and draws if anything has changed. False once it is asked to quit.
bool display_frame(Display *display, Controller *controller);

// Shows the test pattern on the projector until the corners are saved or that is given up.
bool display_align(const Config *config, Error *error);
