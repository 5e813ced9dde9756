// How each kind of ground sounds.
#pragma once

#include "common/terrain/material.h"

// The materials, then water.
enum {
    TIMBRE_WATER = MATERIAL_NATURAL + 1,
    TIMBRE_COUNT,
    TIMBRE_BANDS = 3,
};

// Every gain is an amplitude, for a step that does a work of 1.
typedef struct {
    float seconds;  // in which the budget of energy drains to 1/e
    float lift;     // what a foot that leaves does, beside one that lands
    float firmness; // from 0 to 1, where only sudden work makes impacts

    float rate;   // impacts a second, at the height of a step
    float power;  // g: energies follow E^-g, from 1 to 1.5
    float spread; // the greatest energy over the least

    // The grains stick and slip together, so that their impacts come in bunches.
    struct {
        float hertz, depth; // depth from 0, steady, to 1
    } slip;

    // Each impact is a burst of noise through these bands. The first is felt.
    float burst_seconds;
    struct {
        float hertz, quality, gain;
    } bands[TIMBRE_BANDS];

    // And some ring a mode of their own: a stone, a stalk or a bubble.
    struct {
        float share;           // of the impacts
        float lowest, highest; // hertz
        float cycles;          // in which it dies to 1/e
        float glide;           // the share by which its pitch rises meanwhile
        float gain;
    } ring;

    // The ground as a whole, struck by the heel.
    struct {
        float hertz, seconds, gain;
    } thud;
} Timbre;

// `packing` is from 0, fresh, to 1.
Timbre timbre_of(int kind, float packing);
