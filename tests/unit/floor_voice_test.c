#include "client-vr/floor/sound/voice.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"

#include "tests/unit/support/expect.h"

#include <fenv.h>

enum {
    READING_BLOCKS = 12, // 250 readings a second
    TAKE_FRAMES = SOUND_RATE,
    BANDS = 4,
    SEEDS = 3,
};

#define LANDING 0.1 // seconds

// A foot that lands and stays.
typedef struct {
    SoundGround ground;
    double newtons, rise_seconds;
    int seed;
} Step;

typedef struct {
    double energy, peak;
    double onset, length; // seconds: to 1% of the peak, and to 95% of the energy
    double bands[BANDS];  // shares of the energy: felt, low, middle and high
} Heard;

static float take[TAKE_FRAMES];

static SoundGround ground_of(int kind) {
    SoundGround ground = {.water = kind == TIMBRE_WATER ? 0.1f : 0};
    if (kind < MATERIAL_NATURAL) {
        ground.weights[kind] = FULL_COVER;
    }
    return ground;
}

static Step step_on(int kind) {
    return (Step){ground_of(kind), 700, 0.06, 1};
}

static void start(Voice *voice, Step step) {
    SoundSettings settings;
    params_reset(sound_params, &settings);
    settings.seed = step.seed;
    voice_init(voice, &settings, 0);
    voice->ground = step.ground;
}

static void feed_evenly(Voice *voice, double newtons) {
    float corner = (float)newtons / 4;
    voice_feed(voice, (float[]){corner, corner, corner, corner});
}

// Plays until the next reading is due. `samples` may be NULL.
static bool play_on(Voice *voice, float *samples) {
    bool sounded = false;
    for (int block = 0; block < READING_BLOCKS; block++) {
        float unused[BLOCK_FRAMES];
        float *made = samples ? samples + block * BLOCK_FRAMES : unused;
        if (voice_play(voice, made)) {
            sounded = true;
        } else {
            memset(made, 0, sizeof unused);
        }
    }
    return sounded;
}

static double reading_seconds(int reading) {
    return (double)reading * READING_BLOCKS * BLOCK_FRAMES / SOUND_RATE;
}

// The ground becomes `later` once the foot has landed.
static void record_changing(Step step, SoundGround later) {
    Voice voice;
    start(&voice, step);
    for (int reading = 0; reading_seconds(reading) < 1; reading++) {
        double since = reading_seconds(reading) - LANDING;
        voice.ground = since > 0.03 ? later : step.ground;
        feed_evenly(&voice, step.newtons * clamp(since / step.rise_seconds, 0, 1));
        play_on(&voice, take + reading * READING_BLOCKS * BLOCK_FRAMES);
    }
}

static double energy_above(float hertz) {
    Filter first = {0}, second = {0};
    filter_tune(&first, hertz, 0.54f);
    filter_tune(&second, hertz, 1.31f);
    double energy = 0;
    for (int frame = 0; frame < TAKE_FRAMES; frame++) {
        double sample = filter_pass(&second, filter_pass(&first, take[frame]).high).high;
        energy += sample * sample;
        filter_flush(&first);
        filter_flush(&second);
    }
    return energy;
}

static Heard analyse(void) {
    Heard heard = {0};
    for (int frame = 0; frame < TAKE_FRAMES; frame++) {
        heard.energy += (double)take[frame] * take[frame];
        heard.peak = fmax(heard.peak, fabsf(take[frame]));
    }
    double so_far = 0;
    for (int frame = 0; so_far < 0.95 * heard.energy; frame++) {
        so_far += (double)take[frame] * take[frame];
        heard.length = (double)frame / SOUND_RATE - LANDING;
        if (heard.onset == 0 && fabsf(take[frame]) > heard.peak / 100) {
            heard.onset = heard.length;
        }
    }
    double above[] = {energy_above(50), energy_above(300), energy_above(1200), energy_above(4800),
                      0};
    for (int band = 0; band < BANDS; band++) {
        heard.bands[band] = (above[band] - above[band + 1]) / heard.energy;
    }
    return heard;
}

// The mean of a few, but the latest onset.
static Heard hear(Step step) {
    Heard mean = {0};
    for (step.seed = 1; step.seed <= SEEDS; step.seed++) {
        record_changing(step, step.ground);
        Heard heard = analyse();
        mean.energy += heard.energy / SEEDS;
        mean.peak += heard.peak / SEEDS;
        mean.length += heard.length / SEEDS;
        mean.onset = fmax(mean.onset, heard.onset);
        for (int band = 0; band < BANDS; band++) {
            mean.bands[band] += heard.bands[band] / SEEDS;
        }
    }
    return mean;
}

static double brightness(Heard heard) {
    return heard.bands[2] + heard.bands[3];
}

TEST(every_kind_of_ground_is_prompt_and_felt_and_unlike_the_rest) {
    Heard heard[TIMBRE_COUNT];
    for (int kind = 0; kind < TIMBRE_COUNT; kind++) {
        heard[kind] = hear(step_on(kind));
        // The first reading of the rise comes 4 ms after the landing.
        assert_true(heard[kind].onset > 0.0039 && heard[kind].onset < 0.006);
        assert_true(heard[kind].bands[0] > 0.15);
        assert_true(heard[kind].peak > 0.1 && heard[kind].peak < 0.8);
        for (int other = 0; other < kind; other++) {
            double apart = fabs(log2(heard[kind].length / heard[other].length)) / 4;
            for (int band = 0; band < BANDS; band++) {
                apart += fabs(heard[kind].bands[band] - heard[other].bands[band]);
            }
            if (apart < 0.25) {
                fail_msg("kinds %d and %d are only %.2f apart", other, kind, apart);
            }
        }
    }
    assert_true(brightness(heard[MATERIAL_GRAVEL]) > 2 * brightness(heard[MATERIAL_SNOW]));
}

TEST(packed_snow_is_shorter_and_duller) {
    Step step = step_on(MATERIAL_SNOW);
    Heard fresh = hear(step);
    step.ground.packing = 1;
    Heard packed = hear(step);
    assert_true(packed.length < 0.5 * fresh.length);
    assert_true(brightness(packed) < 0.6 * brightness(fresh));
}

TEST(a_foot_does_not_hear_its_own_print) {
    Step step = step_on(MATERIAL_SNOW);
    record_changing(step, step.ground);
    double energy = analyse().energy;
    SoundGround packed = step.ground;
    packed.packing = 1;
    record_changing(step, packed);
    assert_near(analyse().energy, energy, 0);
}

TEST(a_blend_lies_between_its_materials) {
    Step blend = step_on(MATERIAL_MUD);
    blend.ground.weights[MATERIAL_MUD] = blend.ground.weights[MATERIAL_GRAVEL] = FULL_COVER / 2;
    double between = brightness(hear(blend));
    assert_true(between > brightness(hear(step_on(MATERIAL_MUD))) + 0.1);
    assert_true(between < brightness(hear(step_on(MATERIAL_GRAVEL))) - 0.1);
}

TEST(a_tap_is_not_a_stomp_nor_a_stomp_a_creep) {
    SoundGround snow = ground_of(MATERIAL_SNOW);
    Heard tap = hear((Step){snow, 100, 0.03, 0}), stomp = hear((Step){snow, 1400, 0.015, 0});
    Heard creep = hear((Step){snow, 1400, 0.6, 0});
    assert_true(tap.peak > 0.02 && stomp.energy > 30 * tap.energy);
    assert_true(stomp.length > 1.5 * tap.length);
    assert_true(stomp.peak > 2 * creep.peak && stomp.bands[0] > creep.bands[0]);
}

TEST(a_seed_gives_the_same_samples_and_another_does_not) {
    Step step = step_on(MATERIAL_GRAVEL);
    record_changing(step, step.ground);
    float *first = memory_copy(take, sizeof take);
    record_changing(step, step.ground);
    assert_memory_equal(first, take, sizeof take);
    step.seed++;
    record_changing(step, step.ground);
    assert_memory_not_equal(first, take, sizeof take);
    free(first);
}

// Whether it sounds after the first second and a half. The weight sways by 3%, and its centre by
// `lean` of the tile each way, at 0.5 Hz.
static bool sounds_standing(double newtons, double noise, double lean) {
    Voice voice;
    start(&voice, step_on(MATERIAL_GRAVEL));
    uint64_t random = 7;
    bool sounded = false;
    for (int reading = 0; reading_seconds(reading) < 8; reading++) {
        double sway = sin(M_PI * reading_seconds(reading));
        float corners[4];
        for (int corner = 0; corner < 4; corner++) {
            double share = 0.25 + (corner < 2 ? lean : -lean) * sway / 2;
            corners[corner] = (float)(newtons * (1 + 0.03 * sway) * share +
                                      noise * (2 * random_fraction(&random) - 1));
        }
        voice_feed(&voice, corners);
        sounded |= play_on(&voice, NULL) && reading_seconds(reading) > 1.5;
    }
    return sounded;
}

TEST(noise_and_standing_are_silent_but_rocking_is_not) {
    assert_false(sounds_standing(0, 4, 0));
    assert_false(sounds_standing(700, 6, 0.06));
    assert_true(sounds_standing(700, 0, 0.4));
}

TEST(lost_or_senseless_input_brings_silence) {
    for (int senseless = 0; senseless < 2; senseless++) {
        Voice voice;
        start(&voice, step_on(TIMBRE_WATER));
        feed_evenly(&voice, 4000);
        int reading = 0;
        for (; play_on(&voice, NULL); reading++) {
            if (senseless) {
                feed_evenly(&voice, reading % 2 ? NAN : INFINITY);
            }
        }
        assert_near(reading_seconds(reading), VOICE_PATIENCE_SECONDS + 0.02, 0.01);
        feed_evenly(&voice, 8000);
        assert_true(play_on(&voice, NULL));
    }
}

TEST(nothing_dies_away_into_denormal_numbers) {
    for (int kind = 0; kind < TIMBRE_COUNT; kind++) {
        Voice voice;
        start(&voice, step_on(kind));
        feclearexcept(FE_UNDERFLOW);
        bool sounded = false;
        for (int reading = 0; reading_seconds(reading) < 20; reading++) {
            feed_evenly(&voice, reading < 100 ? 1400 : 0);
            sounded = play_on(&voice, NULL);
        }
        assert_false(sounded);
        assert_false(fetestexcept(FE_UNDERFLOW));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_ground_is_prompt_and_felt_and_unlike_the_rest),
        cmocka_unit_test(packed_snow_is_shorter_and_duller),
        cmocka_unit_test(a_foot_does_not_hear_its_own_print),
        cmocka_unit_test(a_blend_lies_between_its_materials),
        cmocka_unit_test(a_tap_is_not_a_stomp_nor_a_stomp_a_creep),
        cmocka_unit_test(a_seed_gives_the_same_samples_and_another_does_not),
        cmocka_unit_test(noise_and_standing_are_silent_but_rocking_is_not),
        cmocka_unit_test(lost_or_senseless_input_brings_silence),
        cmocka_unit_test(nothing_dies_away_into_denormal_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
