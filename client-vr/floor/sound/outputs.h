// Keeps a player running on each device: starts them, and starts again any that ends.
#pragma once

#include "client-vr/floor/sound/sound.h"
#include "client-vr/floor/sound/wiring.h"

typedef struct Outputs Outputs;

// Returns once each has been tried. It borrows the desk's descriptor.
Outputs *outputs_start(const SoundSetup *setup, const Wiring *wirings, int count, int desk,
                       Error *error);

// They fade out first. Takes NULL too.
void outputs_stop(Outputs *outputs);

bool outputs_are_playing(Outputs *outputs, Error *error);
