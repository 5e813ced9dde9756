#include "client-vr/floor/sound/crumple.h"

#include "common/base/numeric.h"

#define STEP_ENERGY 0.0025f // of a work of 1, in squared amplitude times seconds
#define SPENT 1e-5f         // a budget too small to hear
#define SLIP_FADE 4.0f      // a slip dies to 1/e in this part of the gap to the next
#define FRICTION 0.2f
#define LEAST_PACE 0.25f
#define MOST_PACE 2.0f

// From 1 to the spread, as E^-g, for a fraction from 0 to 1.
static float power_law(const Timbre *timbre, float fraction) {
    float exponent = 1 - timbre->power;
    if (exponent == 0) {
        return powf(timbre->spread, fraction);
    }
    return powf(1 + fraction * (powf(timbre->spread, exponent) - 1), 1 / exponent);
}

// The integral of E^exponent from 1 to the spread.
static float moment(const Timbre *timbre, float exponent) {
    return exponent == -1 ? logf(timbre->spread)
                          : (powf(timbre->spread, exponent + 1) - 1) / (exponent + 1);
}

void crumple_tune(Crumple *crumple, const Timbre *timbre) {
    crumple->timbre = *timbre;
    crumple->mean_draw = moment(timbre, 1 - timbre->power) / moment(timbre, -timbre->power);
    resonance_tune(&crumple->resonance, timbre);
}

void crumple_work(Crumple *crumple, Work work, float share) {
    if (crumple->budget == 0) {
        // The first impact does not wait for chance.
        crumple->wait = crumple->slip_wait = 0;
    }
    const Timbre *timbre = &crumple->timbre;
    float crushing = work.press + timbre->firmness * (work.strike - work.press);
    crumple->budget += share * (crushing + timbre->lift * work.lift);
    resonance_strike(&crumple->resonance, timbre, share * work.strike * STEP_ENERGY);
}

// What the rate of impacts is multiplied by, just now.
static float follow_slips(Crumple *crumple, uint64_t *random) {
    float hertz = crumple->timbre.slip.hertz, depth = crumple->timbre.slip.depth;
    if (depth == 0) {
        return 1;
    }
    crumple->slip_wait -= BLOCK_SECONDS;
    crumple->slip *= 1 - SLIP_FADE * hertz * BLOCK_SECONDS;
    if (crumple->slip_wait <= 0) {
        crumple->slip_wait = (0.4f + 1.2f * (float)random_fraction(random)) / hertz;
        crumple->slip = SLIP_FADE * (0.3f + 1.4f * (float)random_fraction(random));
    }
    return 1 - depth + depth * crumple->slip;
}

static void spend(Crumple *crumple, uint64_t *random) {
    const Timbre *timbre = &crumple->timbre;
    // A fuller budget makes both more impacts and stronger ones.
    float pace = (float)clamp(1.5f * sqrtf(crumple->budget), LEAST_PACE, MOST_PACE);
    float rate = timbre->rate * pace;
    crumple->wait -= rate * follow_slips(crumple, random) * BLOCK_SECONDS;
    while (crumple->wait <= 0) {
        float draw = power_law(timbre, (float)random_fraction(random)) / crumple->mean_draw;
        float spent = crumple->budget * fminf(draw / (rate * timbre->seconds), 0.9f);
        crumple->budget -= spent;
        resonance_hit(&crumple->resonance, timbre, spent * STEP_ENERGY, random);
        crumple->wait -= (float)log(1 - random_fraction(random));
    }
}

// So that a crunch ends rather than fades for ever: sooner after a light step, or once it is over.
static void lose_to_friction(Crumple *crumple, bool loaded) {
    float loss = FRICTION * sqrtf(crumple->budget) + (loaded ? 0 : 2 * crumple->budget);
    crumple->budget -= loss * BLOCK_SECONDS / crumple->timbre.seconds;
    crumple->budget = crumple->budget < SPENT ? 0 : crumple->budget;
}

bool crumple_play(Crumple *crumple, bool loaded, uint64_t *random, float samples[BLOCK_FRAMES]) {
    if (crumple->budget > 0) {
        spend(crumple, random);
        lose_to_friction(crumple, loaded);
    }
    bool ringing = resonance_play(&crumple->resonance, &crumple->timbre, random, samples);
    return ringing || crumple->budget > 0;
}
