#include "client-vr/floor/sound/guard.h"

#include "common/base/numeric.h"

#include <string.h>

#define LOWEST_HERTZ 20.0f
#define WILDEST 1000.0f // a sample beyond this is no sound
#define RELEASE_SECONDS 0.08f
#define HEAT_KNEE 0.25f // the gain falls from 1 to 0 over this last share of the heat allowed
#define AT_REST 1e-7f

void guard_init(Guard *guard, const SoundSettings *settings) {
    const double full_sine_mean_square = 0.5;
    *guard = (Guard){
        .peak = nextafterf((float)settings->peak, 0),
        .most_heat = (float)(settings->power * full_sine_mean_square),
        .gain = 1,
    };
    filter_tune(&guard->high_pass, LOWEST_HERTZ, (float)M_SQRT1_2);
}

// Returns the block's peak.
static float block_dc(Guard *guard, float samples[BLOCK_FRAMES]) {
    Filter high_pass = guard->high_pass; // a copy stays in registers
    float peak = 0;
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        float sample = fabsf(samples[frame]) <= WILDEST ? samples[frame] : 0;
        samples[frame] = flushed(filter_pass(&high_pass, sample).high);
        peak = fabsf(samples[frame]) > peak ? fabsf(samples[frame]) : peak;
    }
    filter_flush(&high_pass);
    guard->high_pass = high_pass;
    return peak;
}

static float heat_gain(const Guard *guard) {
    float room = (guard->most_heat - guard->heat) / (HEAT_KNEE * guard->most_heat);
    return sqrtf(clamp_float(room, 0, 1));
}

// The gain falls at once, and rises only after a whole cycle of the lowest sound has needed none
// of that, or it would follow the wave and distort it.
static void follow_peak(Guard *guard, float peak) {
    guard->hold = guard->hold > BLOCK_SECONDS ? guard->hold - BLOCK_SECONDS : 0;
    if (guard->hold == 0) {
        guard->gain += (1 - guard->gain) * (BLOCK_SECONDS / RELEASE_SECONDS);
    }
    if (peak * guard->gain > guard->peak) {
        guard->gain = guard->peak / peak;
        guard->hold = 1 / LOWEST_HERTZ;
    }
}

static void warm(Guard *guard, float mean_square) {
    guard->heat += (mean_square - guard->heat) * (BLOCK_SECONDS / GUARD_HEAT_SECONDS);
    guard->heat = flushed(guard->heat);
}

bool guard_pass(Guard *guard, float samples[restrict BLOCK_FRAMES], bool sounding) {
    if (!sounding) {
        if (fabsf(guard->high_pass.band) + fabsf(guard->high_pass.low) < AT_REST) {
            follow_peak(guard, 0);
            warm(guard, 0);
            return false;
        }
        memset(samples, 0, BLOCK_FRAMES * sizeof *samples);
    }
    float from = guard->gain;
    follow_peak(guard, block_dc(guard, samples));
    float cooling = heat_gain(guard);
    // There is no time to look ahead, so what the falling gain has yet to catch is cut off.
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        float gain = from + (guard->gain - from) * (float)(frame + 1) / BLOCK_FRAMES;
        samples[frame] = cooling * clamp_float(samples[frame] * gain, -guard->peak, guard->peak);
    }
    float squares = 0;
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        squares += samples[frame] * samples[frame];
    }
    warm(guard, squares / BLOCK_FRAMES);
    return true;
}
