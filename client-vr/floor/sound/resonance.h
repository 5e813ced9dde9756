// What the impacts in one kind of ground set ringing.
#pragma once

#include "client-vr/floor/sound/dsp.h"
#include "client-vr/floor/sound/timbre.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    RING_MODES = 8,
    THUD_MODES = 2,
};

// Each is a complex number that is turned and shrunk at each frame. Its imaginary part is heard.
typedef struct {
    float real[RING_MODES], imaginary[RING_MODES];
    float turn_real[RING_MODES], turn_imaginary[RING_MODES];
    float glide[RING_MODES]; // radians that its turn grows by in a block
    bool is_ringing;
} Modes;

// Zeroed, it is silent. Energies are squared amplitudes times seconds.
typedef struct {
    Filter bands[TIMBRE_BANDS];
    float band_gains[TIMBRE_BANDS];
    float burst; // the noise's amplitude
    Modes modes;
    float thud_power, thud_amplitude;
    float thud_phases[THUD_MODES];
} Resonance;

void resonance_tune(Resonance *resonance, const Timbre *timbre);

void resonance_hit(Resonance *resonance, const Timbre *timbre, float energy, uint64_t *random);
void resonance_strike(Resonance *resonance, const Timbre *timbre, float energy);

// Adds a block to `samples`. False once it has died away.
bool resonance_play(Resonance *resonance, const Timbre *timbre, uint64_t *random,
                    float samples[BLOCK_FRAMES]);
