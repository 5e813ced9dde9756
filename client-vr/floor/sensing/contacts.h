// Shares the load on the tiles among feet. A foot may lie on several tiles, and a tile bear two
// feet.
#pragma once

#include "client-vr/floor/sensing/sole.h"
#include "client-vr/floor/sensing/steps.h"

typedef struct {
    bool is_down;
    bool is_new; // in this update
    Sole sole;
    double force, peak;
    double unloaded; // seconds for which it has borne nothing
    FloorSpot pressure;
    FloorSpot beside; // if it came down on another foot's tile: where that one pressed
} Contact;

typedef struct {
    Layout layout;
    StepSettings settings;
    Contact items[FEET_MOST];
    int8_t owners[LAYOUT_MOST_TILES][2]; // indices, the elder first; -1 for none
} Contacts;

void contacts_start(Contacts *contacts, const Layout *layout, const StepSettings *settings);

// A contact that has lifted keeps its place, and its last state, until the next update.
void contacts_update(Contacts *contacts, const Forces *forces, double seconds);
