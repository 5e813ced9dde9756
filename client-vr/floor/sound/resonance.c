#include "client-vr/floor/sound/resonance.h"

#include "common/base/numeric.h"
#include "common/base/vector.h"

#include <string.h>

#define INAUDIBLE 1e-5f // an amplitude
// The thud's amplitude follows its energy this slowly, which hides the steps between readings.
#define THUD_ATTACK_SECONDS 0.003f

// The second mode is a plate's, and no harmonic of the first.
static const struct { float pitch, gain; } thud_modes[THUD_MODES] = {{1, 1.3f}, {1.71f, 0.55f}};

void resonance_tune(Resonance *resonance, const Timbre *timbre) {
    for (int band = 0; band < TIMBRE_BANDS; band++) {
        Filter *filter = &resonance->bands[band];
        float quality = timbre->bands[band].quality;
        filter_tune(filter, timbre->bands[band].hertz, quality);
        // So that a narrow band is as loud as a wide one.
        float passed = filter->pitch * quality * filter->scale;
        resonance->band_gains[band] = timbre->bands[band].gain / sqrtf(passed);
    }
}

static float mode_power(const Modes *modes, int mode) {
    return modes->real[mode] * modes->real[mode] + modes->imaginary[mode] * modes->imaginary[mode];
}

// The quietest mode takes a new pitch. What it had left rings on in that, so there is no click.
static void ring(Modes *modes, const Timbre *timbre, float energy, uint64_t *random) {
    int mode = 0;
    for (int other = 1; other < RING_MODES; other++) {
        mode = mode_power(modes, other) < mode_power(modes, mode) ? other : mode;
    }
    float range = timbre->ring.highest / timbre->ring.lowest;
    float hertz = timbre->ring.lowest * powf(range, (float)random_fraction(random));
    float seconds = timbre->ring.cycles / hertz;
    float angle = TURN * hertz / SOUND_RATE;
    float kept = expf(-1 / (seconds * SOUND_RATE));
    modes->turn_real[mode] = kept * cosf(angle);
    modes->turn_imaginary[mode] = kept * sinf(angle);
    modes->glide[mode] = angle * timbre->ring.glide * BLOCK_SECONDS / seconds;
    modes->real[mode] += timbre->ring.gain * sqrtf(4 * energy / seconds);
    modes->is_ringing = true;
}

void resonance_hit(Resonance *resonance, const Timbre *timbre, float energy, uint64_t *random) {
    float power = resonance->burst * resonance->burst;
    resonance->burst = sqrtf(power + 2 * energy / timbre->burst_seconds);
    if (random_fraction(random) < timbre->ring.share) {
        ring(&resonance->modes, timbre, energy, random);
    }
}

void resonance_strike(Resonance *resonance, const Timbre *timbre, float energy) {
    resonance->thud_power += 2 * energy / timbre->thud.seconds;
}

// It works on copies, which stay in registers.
static void add_noise(Resonance *resonance, const Timbre *timbre, uint64_t *random,
                      float *restrict samples) {
    const float uniform_to_unit_power = 3.4641f;
    float kept = 1 - 1 / (timbre->burst_seconds * SOUND_RATE);
    float burst = resonance->burst;
    uint64_t state = *random;
    Filter bands[TIMBRE_BANDS];
    memcpy(bands, resonance->bands, sizeof bands);
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        float noise = ((float)random_fraction(&state) - 0.5f) * uniform_to_unit_power * burst;
        burst *= kept;
#pragma GCC unroll 3
        for (int band = 0; band < TIMBRE_BANDS; band++) {
            samples[frame] += resonance->band_gains[band] * filter_pass(&bands[band], noise).band;
        }
    }
    memcpy(resonance->bands, bands, sizeof bands);
    *random = state;
    resonance->burst = flushed(burst);
}

static bool play_noise(Resonance *resonance, const Timbre *timbre, uint64_t *random,
                       float *restrict samples) {
    add_noise(resonance, timbre, random, samples);
    float left = resonance->burst;
    for (int band = 0; band < TIMBRE_BANDS; band++) {
        Filter *filter = &resonance->bands[band];
        filter_flush(filter);
        left += resonance->band_gains[band] * (fabsf(filter->band) + fabsf(filter->low));
    }
    return left > INAUDIBLE;
}

VECTORISED static void add_modes(Modes *modes, float *restrict samples) {
    Modes now = *modes;
    float heard[BLOCK_FRAMES][RING_MODES];
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        for (int mode = 0; mode < RING_MODES; mode++) {
            float real = now.real[mode], imaginary = now.imaginary[mode];
            float across = now.turn_real[mode], up = now.turn_imaginary[mode];
            now.real[mode] = real * across - imaginary * up;
            heard[frame][mode] = now.imaginary[mode] = real * up + imaginary * across;
        }
    }
    *modes = now;
    for (int mode = 0; mode < RING_MODES; mode++) {
        for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
            samples[frame] += heard[frame][mode];
        }
    }
}

static bool play_modes(Modes *modes, float *restrict samples) {
    if (!modes->is_ringing) {
        return false;
    }
    add_modes(modes, samples);
    modes->is_ringing = false;
    for (int mode = 0; mode < RING_MODES; mode++) {
        if (mode_power(modes, mode) < INAUDIBLE * INAUDIBLE) {
            modes->real[mode] = modes->imaginary[mode] = modes->glide[mode] = 0;
            continue;
        }
        modes->is_ringing = true;
        // A shear each way turns it by a small angle, and does not make it grow.
        modes->turn_real[mode] -= modes->glide[mode] * modes->turn_imaginary[mode];
        modes->turn_imaginary[mode] += modes->glide[mode] * modes->turn_real[mode];
    }
    return modes->is_ringing;
}

static bool play_thud(Resonance *resonance, const Timbre *timbre, float *restrict samples) {
    float from = resonance->thud_amplitude;
    float wanted = timbre->thud.gain * sqrtf(resonance->thud_power);
    if (from < INAUDIBLE && wanted < INAUDIBLE) {
        resonance->thud_power = resonance->thud_amplitude = 0;
        resonance->thud_phases[0] = resonance->thud_phases[1] = 0;
        return false;
    }
    float change = (wanted - from) * (BLOCK_SECONDS / THUD_ATTACK_SECONDS);
    for (int mode = 0; mode < THUD_MODES; mode++) {
        float step = TURN * timbre->thud.hertz * thud_modes[mode].pitch / SOUND_RATE;
        float phase = resonance->thud_phases[mode];
        // Within the block it is turned from frame to frame, which is far cheaper than a sine.
        float real = cosf(phase), imaginary = sinf(phase), across = cosf(step), up = sinf(step);
        for (int frame = 1; frame <= BLOCK_FRAMES; frame++) {
            float turned = real * across - imaginary * up;
            imaginary = real * up + imaginary * across;
            real = turned;
            float amplitude = from + change * (float)frame / BLOCK_FRAMES;
            samples[frame - 1] += thud_modes[mode].gain * amplitude * imaginary;
        }
        phase += step * BLOCK_FRAMES;
        resonance->thud_phases[mode] = phase < TURN ? phase : phase - TURN;
    }
    resonance->thud_amplitude += change;
    resonance->thud_power *= 1 - 2 * BLOCK_SECONDS / timbre->thud.seconds;
    return true;
}

bool resonance_play(Resonance *resonance, const Timbre *timbre, uint64_t *random,
                    float samples[BLOCK_FRAMES]) {
    bool noisy = play_noise(resonance, timbre, random, samples);
    bool ringing = play_modes(&resonance->modes, samples);
    bool thudding = play_thud(resonance, timbre, samples);
    return noisy || ringing || thudding;
}
