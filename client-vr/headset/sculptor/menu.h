// The menu, which is worn on the wrist of the hand that opened it. Someone with only one hand
// tracked gets it standing in front of them.
#pragma once

#include "client-vr/headset/sculptor/studio.h"

typedef struct {
    bool is_open;
    int wrist; // or NO_HAND
    Panel panel;
} Menu;

// Each frame. `free_hands` has a bit for each that is not at work.
void menu_update(Menu *menu, Studio *studio, unsigned free_hands);

// Its panel, if that is where the user is looking; else NULL.
const Panel *menu_in_view(const Menu *menu, Pose head);
