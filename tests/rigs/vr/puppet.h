// A sculptor with a scripted head and hands, and with a copy of the pages as a drawer would hold
// them. Its clock goes on by a 90th of a second a frame, however long that takes.
#pragma once

#include "client-vr/headset/sculptor/guide.h"
#include "client-vr/world/scenery/plan.h"
#include "tests/rigs/vr/served.h"

#define FRAME_SECONDS (1 / 90.0)

// Of the last plan of scenery.
typedef struct {
    int plans; // so far
    int objects, triangles, draws;
    bool is_final;
    PlacedObject first;
} PlanSummary;

typedef struct {
    Sculptor *sculptor;
    SculptorInput input;
    SculptorOutput output;
    int32_t (*pages)[PAGE_AREA];
    int64_t uploads;                   // so far
    float strongest_pulse[HAND_COUNT]; // so far
    PlanSummary scenery;
} Puppet;

// It stands before the table, with the right hand tracked. Nothing has been drawn yet.
Puppet *puppet_new(Address address, const char *name, Scheme scheme);
void puppet_free(Puppet *puppet);

void puppet_frame(Puppet *puppet);

// Runs frames until the condition holds, and ends the program if it has not in a minute or so.
#define PUPPET_UNTIL(puppet, condition)                                                            \
    for (int tries = 0; puppet_frame(puppet), !(condition); tries++)                               \
    puppet_pause(tries, #condition)

void puppet_pause(int tries, const char *awaited);

// Whether it has every tile that it draws, at that revision or later, with no draft on show.
bool puppet_is_at(Puppet *puppet, int64_t revision);

// Each of these takes a frame, or several. A hand that is moved is tracked.
void puppet_move(Puppet *puppet, int hand, vec3s place);
void puppet_trigger(Puppet *puppet, int hand, float trigger);
void puppet_aim(Puppet *puppet, int hand, vec3s target);
void puppet_gesture(Puppet *puppet, vec3s from, vec3s to);
void puppet_toggle_menu(Puppet *puppet, int hand);

// Aims the right hand at the box with this text, and pulls the trigger. Its release takes no frame.
void puppet_press(Puppet *puppet, const char *label);

// Whether some panel's text has these words in it.
bool puppet_reads(const Puppet *puppet, const char *words);

// The patch that covers a sample of the world, and what a page of it holds at the nearest sample to
// the north-west.
const Patch *puppet_patch_at(const Puppet *puppet, int column, int row);
int32_t puppet_page_sample(const Puppet *puppet, int slot, int column, int row);

// Where that sample's ground is drawn.
vec3s puppet_drawn_at(const Puppet *puppet, int column, int row);

// Of the ground and its ghost.
int puppet_triangles(const Puppet *puppet);
