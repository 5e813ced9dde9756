// Looks for serial devices twice a second, and opens and closes them, on a thread of its own.
#pragma once

#include "client-vr/floor/sensing/listener.h"
#include "client-vr/floor/sensing/serial.h"

typedef struct Finder Finder;

Finder *finder_new(const char *devices, Listener listener, Error *error);

// Give back what was taken first.
void finder_free(Finder *finder);

// Call it often. True with a device that has been opened, which is the caller's until given back.
bool finder_take(Finder *finder, double time, Serial *serial);

// Whether its first search has ended, which a slow device or disk can put off.
bool finder_has_searched(const Finder *finder);

// A stranger is left alone for a minute, or until it is plugged in again.
void finder_give_back(Finder *finder, const Serial *serial, bool is_stranger, double time);
