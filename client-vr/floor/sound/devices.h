// The audio devices that PortAudio finds.
#pragma once

#include "common/base/error.h"

#include <stdio.h>

// A table of those that can play. It silences stderr meanwhile, so no other thread should print.
bool devices_print(FILE *out, Error *error);

// Starts PortAudio. ALSA and JACK say much on stderr as it does.
bool devices_start(Error *error);

// The device with that name, or the only one whose name has that in it, in either case. With an
// empty name, the most likely one that has enough channels. Sets PortAudio's index for it.
bool devices_find(const char *name, int channel_count, int *device, Error *error);
