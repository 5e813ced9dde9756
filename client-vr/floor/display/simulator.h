// The mouse as a walker, and the words round the floor that explain it.
#pragma once

#include "client-vr/floor/alignment.h"
#include "client-vr/floor/source.h"
#include "client-vr/floor/world/site.h"
#include "client-vr/world/scene.h"

typedef struct {
    const Layout *layout;
    Source *source;
    FloorSpot at;
    StrollPress press;
    char status[200];
} Simulator;

// The place is in shares of the picture.
void simulator_point(Simulator *simulator, const Alignment *alignment, const double at[2]);

// As GLFW tells of a button.
void simulator_press(Simulator *simulator, int button, int action, int modifiers);

// Says whether its status has changed.
bool simulator_follow(Simulator *simulator, const Site *site);

// The status above the floor and the help below it. Returns how many boxes that takes.
int simulator_boxes(const Simulator *simulator, int width, int height, PanelBox *boxes);
