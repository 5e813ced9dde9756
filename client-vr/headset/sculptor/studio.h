// What the sculptor's parts share.
#pragma once

#include "client-vr/headset/sculptor/guide.h"
#include "client-vr/headset/sculptor/notice.h"
#include "client-vr/headset/sculptor/table.h"
#include "client-vr/world/scenery/live_scenery.h"
#include "common/terrain/material.h"

// What the trigger does at the table.
typedef enum {
    TOOL_GESTURE,
    TOOL_RAISE,
    TOOL_LOWER,
    TOOL_SMOOTH,
    TOOL_FLATTEN,
    TOOL_PAINT,
    TOOL_UNDO_EDIT,
    TOOL_STEP_IN,
} Tool;

enum {
    NO_HAND = -1
};

typedef struct {
    LiveWorld world;
    LiveScenery *scenery;
    bool hides_scenery; // by the user's choice
    Table table;
    bool is_ruled;
    Rules rules; // the user's own choices, unless it is ruled
    Tool tool;
    Material material;
    float radius; // of the sphere, in the room's metres
    Notice notice;

    // Of this frame.
    double time;
    Pose head;
    bool is_head_tracked;
    Hand hands[HAND_COUNT];
    Deeds deeds;
    Pulse pulses[HAND_COUNT];
    Sketch sketch;
} Studio;

// A hand's sphere, in the world.
Point studio_sphere_centre(const Studio *studio, int hand);
double studio_sphere_radius(const Studio *studio);

void studio_resize_sphere(Studio *studio, double factor);

// The first hand whose trigger was pressed in this frame, and not at a panel; or NO_HAND.
int studio_pressing_hand(const Studio *studio);

// The strongest of a frame's pulses is the one that is felt.
void studio_pulse(Studio *studio, int hand, Pulse pulse);

// A slight pulse, as of a button.
void studio_click(Studio *studio, int hand);

// Draws a hand's aim, as far as something that it has met.
void studio_draw_beam(Studio *studio, int hand, float length);

// Where a hand that is not at a panel points at the ground. It draws the beam, if that meets it.
bool studio_point_at_ground(Studio *studio, int hand, Point *spot);

// "undo" or "redo", of the user's own last edit.
void studio_flip(Studio *studio, const char *type);

// Under a guide's rules, it also takes a connection.
bool studio_may_edit(const Studio *studio);
