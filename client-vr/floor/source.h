// Where the forces come from: the sensors, a recording or the mouse. One thread reads it.
#pragma once

#include "client-vr/floor/sensing/sensing.h"
#include "client-vr/floor/stroll.h"

typedef struct Source Source;

Source *source_of_sensors(const SensingSettings *settings, Error *error);

// Unless it is paced, it gives its readings as fast as they are asked for.
Source *source_of_recording(const SensingSettings *settings, const char *path, bool is_paced,
                            Error *error);

Source *source_of_mouse(const SensingSettings *settings);

// Takes NULL too.
void source_close(Source *source);

// Waits a few milliseconds at most. The reading lasts until the next; NULL after a recording's
// last.
const Sensed *source_next(Source *source);

// For the mouse's source, from any thread.
void source_point(Source *source, FloorSpot at, StrollPress press);
