// What all the sound's parts agree on, and the small filters that they share.
#pragma once

#include <math.h>

enum {
    SOUND_RATE = 48000, // frames a second
    BLOCK_FRAMES = 16,  // sound is made a block at a time, and controls move between blocks
};

#define BLOCK_SECONDS ((float)BLOCK_FRAMES / SOUND_RATE)
#define TURN 6.2831853f

// Every value that dies away passes through this once a block, so that none becomes a denormal
// number, on which some processors are a hundred times slower.
static inline float flushed(float value) {
    return fabsf(value) < 1e-12f ? 0 : value;
}

static inline float gain_of_decibels(double decibels) {
    return (float)pow(10, decibels / 20);
}

// A state-variable filter of two poles, which may be retuned while it runs.
typedef struct {
    float pitch, damping, scale;
    float band, low;
} Filter;

typedef struct {
    float band, high;
} Filtered;

static inline void filter_tune(Filter *filter, float hertz, float quality) {
    filter->pitch = tanf(TURN / 2 * hertz / SOUND_RATE);
    filter->damping = 1 / quality + filter->pitch;
    filter->scale = 1 / (1 + filter->pitch * filter->damping);
}

static inline Filtered filter_pass(Filter *filter, float sample) {
    float high = (sample - filter->damping * filter->band - filter->low) * filter->scale;
    float band = filter->band + filter->pitch * high;
    filter->band = band + filter->pitch * high;
    filter->low += 2 * filter->pitch * band;
    return (Filtered){band, high};
}

static inline void filter_flush(Filter *filter) {
    filter->band = flushed(filter->band);
    filter->low = flushed(filter->low);
}
