// For code that leads the user through something, such as a study. Call these between frames.
#pragma once

#include "client-vr/headset/sculptor/panel.h"
#include "client-vr/headset/sculptor/sculptor.h"
#include "client-vr/world/live_world.h"
#include "common/ops/parts/capsule.h"

// Under rules there are only one scheme's gestures: no brushes, stretching or life size, and
// nothing while the connection is lost.
typedef struct {
    Scheme scheme;
    bool settles; // sand
    bool may_edit;
    bool may_undo; // and redo
} Rules;

// They end any gesture under way, and close the menu. NULL lifts them.
void sculptor_impose(Sculptor *sculptor, const Rules *rules);

// Puts the table and the sphere as they were at first, for someone new. There must be ground.
void sculptor_reset_table(Sculptor *sculptor);

typedef struct {
    const char *op; // "push", "carry", "pull" or "ramp"
    Capsule path;   // in the world's metres
    double seconds; // that the trigger was held
} GestureReport;

// What the user did in the last frame.
typedef struct {
    const GestureReport *gesture; // the one that was sent; or NULL
    int button;                   // pressed on the panel that is shown; or NO_BUTTON
    bool resized;                 // the sphere
    bool moved_table;
    bool undid;
} Deeds;

Deeds sculptor_deeds(const Sculptor *sculptor);

// The panel is lent, and may change between frames. NULL hides it.
void sculptor_show_panel(Sculptor *sculptor, const Panel *panel);

// For its news, its link and its ghost.
LiveWorld *sculptor_world(Sculptor *sculptor);

// Where the world lay in the last frame; NULL until there is ground.
const Placement *sculptor_placement(const Sculptor *sculptor);
