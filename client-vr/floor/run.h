// A run of the floor in a world, from joining it to the last footfall's answer.
#pragma once

#include "client-vr/floor/controller.h"

// What shows the floor, if anything does. `frame` is called after each update, and returns whether
// to go on.
typedef struct {
    bool (*frame)(void *context, Controller *controller);
    void *context;
} Viewer;

// Until a signal, the end of a recording, or the viewer's word.
bool floor_run(const Options *options, const Config *config, Viewer viewer, Error *error);
