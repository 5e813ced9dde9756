// The last thing before an amplifier. Whatever goes in, what comes out is finite, has no DC, stays
// under a peak, and does not keep up more than a mean power. It adds no delay.
#pragma once

#include "client-vr/floor/sound/dsp.h"
#include "client-vr/floor/sound/settings.h"

// The time over which the mean power is taken: about what a voice coil takes to warm up.
#define GUARD_HEAT_SECONDS 5.0f

typedef struct {
    float peak, most_heat;
    Filter high_pass;
    float gain; // that keeps it under the peak
    float hold; // seconds until that may rise
    float heat; // the running mean square of what has gone out
} Guard;

void guard_init(Guard *guard, const SoundSettings *settings);

// Changes a block in place. If not `sounding`, the block is taken for silence, and is only written
// if this returns true.
bool guard_pass(Guard *guard, float samples[restrict BLOCK_FRAMES], bool sounding);
