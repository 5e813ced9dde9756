// What a headset and a window have in common: the sculptor, the renderer and the desktop's window.
#pragma once

#include "client-vr/headset/options.h"
#include "client-vr/render/desktop.h"
#include "client-vr/render/renderer.h"
#include "client-vr/world/program.h"

typedef struct {
    Sculptor *sculptor;
    GLFWwindow *window;
    Renderer *renderer;
    SculptorOutput output; // of the last step
} App;

// Close it even if it fails.
bool app_open(App *app, const Options *options, DesktopUse use, Error *error);
void app_close(App *app);

// Moves the world on by a frame, and readies `output.scene` for drawing. It fills in the time.
bool app_step(App *app, SculptorInput *input, Error *error);

// Whether its window has been closed, or a signal has asked it to stop.
bool app_should_stop(const App *app);
