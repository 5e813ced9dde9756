#include "client-vr/floor/sound/voice.h"

#include "common/base/numeric.h"

#include <string.h>

#define MOST_NEWTONS 5000.0f // on a corner
#define FADE_SECONDS 0.02f
// A foot packs the ground as it lands, and must not hear its own print.
#define PACKING_HELD_AFTER_SECONDS 0.02f
#define WADING_DEPTH 0.08f // metres of water that hide nearly all the ground's sound
#define LEAST_SHARE 0.02f

enum {
    PATIENCE_BLOCKS = (int)(VOICE_PATIENCE_SECONDS * SOUND_RATE) / BLOCK_FRAMES,
    BUZZ_FRAMES = SOUND_RATE,
};

static void hush(Voice *voice) {
    memset(voice->crumples, 0, sizeof voice->crumples);
    voice->sounding = 0;
    for (int kind = 0; kind < TIMBRE_COUNT; kind++) {
        voice->tuned_to[kind] = -1;
    }
}

void voice_init(Voice *voice, const SoundSettings *settings, int tile) {
    *voice = (Voice){
        .threshold = (float)settings->threshold,
        .volume = gain_of_decibels(settings->volume),
        .random = mix64((uint64_t)settings->seed << 32 | (uint64_t)tile),
        .blocks_unfed = PATIENCE_BLOCKS,
    };
    hush(voice);
}

void voice_feed(Voice *voice, const float corners[4]) {
    for (int corner = 0; corner < 4; corner++) {
        if (!isfinite(corners[corner])) {
            return;
        }
    }
    for (int corner = 0; corner < 4; corner++) {
        voice->corners[corner] = flushed((float)clamp(corners[corner], 0, MOST_NEWTONS));
    }
    voice->blocks_unfed = 0;
}

void voice_buzz(Voice *voice) {
    voice->buzz_frames = BUZZ_FRAMES;
}

static void find_shares(const SoundGround *ground, float shares[TIMBRE_COUNT]) {
    int painted = 0;
    for (int material = 0; material < MATERIAL_NATURAL; material++) {
        painted += ground->weights[material];
    }
    int whole = painted > FULL_COVER ? painted : FULL_COVER;
    shares[TIMBRE_WATER] = 0.9f * (float)clamp(ground->water / WADING_DEPTH, 0, 1);
    for (int material = 0; material <= MATERIAL_NATURAL; material++) {
        int weight = material == MATERIAL_NATURAL ? whole - painted : ground->weights[material];
        shares[material] = (1 - shares[TIMBRE_WATER]) * (float)weight / (float)whole;
    }
}

static void share_out(Voice *voice, Work work) {
    if (voice->seconds_sounded < PACKING_HELD_AFTER_SECONDS) {
        voice->packing = (float)clamp(voice->ground.packing, 0, 1);
    }
    float shares[TIMBRE_COUNT];
    find_shares(&voice->ground, shares);
    for (int kind = 0; kind < TIMBRE_COUNT; kind++) {
        if (shares[kind] < LEAST_SHARE) {
            continue;
        }
        if (voice->tuned_to[kind] != voice->packing) {
            Timbre timbre = timbre_of(kind, voice->packing);
            crumple_tune(&voice->crumples[kind], &timbre);
            voice->tuned_to[kind] = voice->packing;
        }
        crumple_work(&voice->crumples[kind], work, shares[kind]);
        voice->sounding |= 1u << kind;
    }
}

static bool is_loaded(const Voice *voice) {
    return voice->footwork.weight > 2 * voice->threshold;
}

static void follow_feet(Voice *voice) {
    if (!is_loaded(voice)) {
        voice->seconds_sounded = 0;
    }
    Work work = footwork_follow(&voice->footwork, voice->corners, voice->threshold);
    if (work.press > 0 || work.lift > 0) {
        share_out(voice, work);
    }
}

static void fade_out(Voice *voice, float samples[BLOCK_FRAMES]) {
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        voice->fade = fmaxf(voice->fade - 1 / (FADE_SECONDS * SOUND_RATE), 0);
        samples[frame] *= voice->fade;
    }
    if (voice->fade == 0) {
        hush(voice);
    }
}

// One tone to feel and one to hear, swelling and dying away.
static void add_buzz(Voice *voice, float samples[BLOCK_FRAMES]) {
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        float seconds = (float)--voice->buzz_frames / SOUND_RATE;
        float swell = fminf(fminf(seconds, 1 - seconds) / FADE_SECONDS, 1);
        samples[frame] +=
            swell * (0.2f * sinf(TURN * 100 * seconds) + 0.04f * sinf(TURN * 600 * seconds));
    }
}

static void add_crumples(Voice *voice, float samples[BLOCK_FRAMES]) {
    for (int kind = 0; kind < TIMBRE_COUNT; kind++) {
        if ((voice->sounding >> kind & 1) &&
            !crumple_play(&voice->crumples[kind], is_loaded(voice), &voice->random, samples)) {
            voice->sounding &= ~(1u << kind);
        }
    }
}

bool voice_play(Voice *voice, float samples[BLOCK_FRAMES]) {
    bool fed = voice->blocks_unfed < PATIENCE_BLOCKS;
    if (fed) {
        voice->blocks_unfed++;
        voice->fade = 1;
        follow_feet(voice);
    }
    voice->seconds_sounded = voice->sounding ? voice->seconds_sounded + BLOCK_SECONDS : 0;
    if (!voice->sounding && voice->buzz_frames == 0) {
        return false;
    }
    memset(samples, 0, BLOCK_FRAMES * sizeof *samples);
    if (voice->sounding) {
        add_crumples(voice, samples);
        if (!fed) {
            fade_out(voice, samples);
        }
    }
    if (voice->buzz_frames > 0) {
        add_buzz(voice, samples);
    }
    float volume = voice->volume;
    for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
        samples[frame] *= volume;
    }
    return true;
}
