// All that one device plays: the voices of its tiles, and a guard for each of its channels.
#pragma once

#include "client-vr/floor/sound/desk.h"
#include "client-vr/floor/sound/wiring.h"

typedef struct Mixer Mixer;

// It borrows the desk. The sound fades in.
Mixer *mixer_new(const Desk *desk, const Wiring *wiring);
void mixer_free(Mixer *mixer);

// Fills an array for each channel with any number of frames. This is the whole of the audio
// callback: it takes no lock, allocates nothing and makes no system call.
void mixer_play(Mixer *mixer, float *const *channels, int frame_count);

// These may be called from another thread.
void mixer_fade_out(Mixer *mixer);
uint64_t mixer_frames_played(const Mixer *mixer);
// Since it was silent by fading out.
uint64_t mixer_frames_faded(const Mixer *mixer);
