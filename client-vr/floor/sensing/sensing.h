// All live input: sensor boards, OSC and motion capture in; forces and feet out. One thread at a
// time may use it, and that thread should do little else, since sound waits on it.
#pragma once

#include "client-vr/floor/osc/settings.h"
#include "client-vr/floor/sensing/board_settings.h"
#include "client-vr/floor/sensing/listener.h"
#include "client-vr/floor/sensing/steps.h"
#include "common/base/error.h"

// Each member has a table of Params, and is a section of the config file.
typedef struct {
    Layout layout;
    BoardSettings sensors;
    StepSettings steps;
    CaptureSettings capture;
    OscSettings osc;
} SensingSettings;

void sensing_settings_reset(SensingSettings *settings);

typedef struct {
    double time; // seconds since sensing_open()
    Forces forces;
    Feet feet;
    bool live; // whether any force is being measured. Tiles with no live source read zero.
    bool measured[LAYOUT_MOST_TILES]; // whether a tile has a live source
    int boards_live, boards_wanted;
    int faulty_sensors;
    int markers_live;
} Sensed;

typedef struct Sensing Sensing;

// Boards that are absent are no error: they are looked for until they come. `notify` is called only
// from within sensing_wait().
Sensing *sensing_open(const SensingSettings *settings, Notify *notify, void *context, Error *error);
void sensing_close(Sensing *sensing);

// Returns as soon as there is input, or after 4 ms. The result lasts until the next call, and each
// footfall is in one result only.
const Sensed *sensing_wait(Sensing *sensing);
