// The sound of one tile. It takes no lock and allocates nothing.
#pragma once

#include "client-vr/floor/sound/crumple.h"
#include "client-vr/floor/sound/ground.h"
#include "client-vr/floor/sound/settings.h"

// With no reading for this long, a tile fades out.
#define VOICE_PATIENCE_SECONDS 0.25f

typedef struct {
    float threshold, volume;
    uint64_t random;
    SoundGround ground; // may be set at any time
    float corners[4];
    int blocks_unfed;
    float fade; // 0 while the input is lost
    Footwork footwork;
    float packing;         // that the present sound began with
    float seconds_sounded; // since the tile was last silent or empty
    unsigned sounding;     // a bit for each of the crumples
    Crumple crumples[TIMBRE_COUNT];
    float tuned_to[TIMBRE_COUNT]; // a packing
    int buzz_frames;              // that are left
} Voice;

void voice_init(Voice *voice, const SoundSettings *settings, int tile);

// Newtons. A reading that is not four finite numbers counts as none.
void voice_feed(Voice *voice, const float corners[4]);

// For a second, whatever the forces.
void voice_buzz(Voice *voice);

// Makes the next block. If that is silent it returns false, and the samples are not to be read.
bool voice_play(Voice *voice, float samples[BLOCK_FRAMES]);
