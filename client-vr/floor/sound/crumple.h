// One kind of ground giving way under a foot, after Fontana and Bresin, "Physics-based Sound
// Synthesis and Control: Crushing, Walking and Running by Crumpling Sounds". Work fills a budget of
// energy, which impacts spend at random times and in amounts that follow a power law.
#pragma once

#include "client-vr/floor/sound/footwork.h"
#include "client-vr/floor/sound/resonance.h"

// Zeroed, it is silent.
typedef struct {
    Timbre timbre;
    float mean_draw; // of the power law, whose least is 1
    float budget;
    float wait;      // until the next impact, in mean gaps between impacts
    float slip;      // how fast the grains are slipping; about 1 on the whole
    float slip_wait; // seconds
    Resonance resonance;
} Crumple;

// Comes before the first work, and may come while it sounds.
void crumple_tune(Crumple *crumple, const Timbre *timbre);

// This kind of ground takes `share` of the work.
void crumple_work(Crumple *crumple, Work work, float share);

// Adds a block to `samples`. False once the work has died away. `loaded`: a foot is on the ground.
bool crumple_play(Crumple *crumple, bool loaded, uint64_t *random, float samples[BLOCK_FRAMES]);
