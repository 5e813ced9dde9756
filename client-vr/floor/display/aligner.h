// Lets someone drag and nudge the picture's corners onto the floor's.
#pragma once

#include "client-vr/floor/alignment.h"
#include "client-vr/floor/sensing/layout.h"
#include "client-vr/world/scene.h"

enum {
    ALIGNER_MOST_BOXES = LAYOUT_MOST_TILES + ALIGNMENT_CORNERS + 1
};

typedef struct {
    Alignment alignment; // always sound
    Alignment fresh;     // what it goes back to
    int corner;          // that is chosen
    int width, height;   // of the picture, in pixels
    bool is_dragging;
    double grip[2];      // from the pointer to the corner, while it is dragged
    const char *trouble; // shown in place of the help; or NULL
    char numbers[LAYOUT_MOST_TILES][4];
} Aligner;

// The place is in shares of the picture. A press takes hold of the nearest corner.
void aligner_point(Aligner *aligner, const double at[2], bool is_pressed);

// The key and its modifiers are GLFW's.
void aligner_key(Aligner *aligner, int key, int modifiers);

// The tiles' numbers, the corners' handles and the help. Returns how many there are.
int aligner_boxes(Aligner *aligner, const Layout *layout, PanelBox boxes[ALIGNER_MOST_BOXES]);
