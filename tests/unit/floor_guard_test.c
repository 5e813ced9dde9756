#include "client-vr/floor/sound/guard.h"
#include "common/base/numeric.h"

#include "tests/unit/support/expect.h"

#include <fenv.h>

typedef float Source(int frame);

// Of what came out.
typedef struct {
    double peak, mean, mean_square;
} Level;

static SoundSettings settings;

static Guard new_guard(void) {
    params_reset(sound_params, &settings);
    Guard guard;
    guard_init(&guard, &settings);
    return guard;
}

static Level pass(Guard *guard, Source *source, int seconds) {
    Level level = {0};
    int frames = seconds * SOUND_RATE;
    for (int first = 0; first < frames; first += BLOCK_FRAMES) {
        float samples[BLOCK_FRAMES];
        for (int frame = 0; source && frame < BLOCK_FRAMES; frame++) {
            samples[frame] = source(first + frame);
        }
        bool sounding = guard_pass(guard, samples, source);
        for (int frame = 0; sounding && frame < BLOCK_FRAMES; frame++) {
            assert_true(fabsf(samples[frame]) <= settings.peak);
            level.peak = fmax(level.peak, fabsf(samples[frame]));
            level.mean += (double)samples[frame] / frames;
            level.mean_square += (double)samples[frame] * samples[frame] / frames;
        }
    }
    return level;
}

static float soft_tone(int frame) {
    return 0.2f * sinf(TURN * (float)(frame % 480) / 480);
}

static float loud_tone(int frame) {
    return 50 * soft_tone(frame);
}

static float stuck(int frame) {
    (void)frame;
    return 0.8f;
}

// NaNs, infinities and denormals among the rest.
static float any_bits(int frame) {
    uint32_t bits = (uint32_t)mix64((uint64_t)frame);
    float sample;
    memcpy(&sample, &bits, sizeof sample);
    return frame % 1000 == 0 ? INFINITY : sample;
}

TEST(an_ordinary_sound_passes_as_it_is) {
    Guard guard = new_guard();
    assert_near(pass(&guard, soft_tone, 5).mean_square, 0.02, 0.0002);
}

TEST(dc_is_blocked) {
    Guard guard = new_guard();
    pass(&guard, stuck, 1);
    assert_near(pass(&guard, stuck, 1).peak, 0, 1e-4);
}

TEST(a_loud_sound_is_turned_down_and_then_held_to_the_mean_power) {
    Guard guard = new_guard();
    double allowed = settings.power / 2;
    Level first = pass(&guard, loud_tone, 1);
    assert_near(first.peak, settings.peak, 0.001);
    assert_true(first.mean_square > 2 * allowed);
    pass(&guard, loud_tone, 2);
    Level later = pass(&guard, loud_tone, 10);
    assert_true(later.mean_square <= allowed && later.mean_square > 0.9 * allowed);
    // A sine that is turned down, and not one that is cut off.
    assert_near(later.peak * later.peak / later.mean_square, 2, 0.2);
    assert_near(later.mean, 0, 0.002);
}

TEST(it_cools_in_silence_with_no_denormal_numbers) {
    Guard guard = new_guard();
    pass(&guard, loud_tone, 3);
    feclearexcept(FE_UNDERFLOW);
    pass(&guard, NULL, 1);
    assert_near(pass(&guard, NULL, 500).peak, 0, 0);
    assert_false(fetestexcept(FE_UNDERFLOW));
    assert_true(pass(&guard, loud_tone, 1).mean_square > settings.power);
}

TEST(no_bit_pattern_gets_through_or_does_lasting_harm) {
    Guard guard = new_guard();
    pass(&guard, any_bits, 2);
    pass(&guard, NULL, 10);
    assert_near(pass(&guard, soft_tone, 1).mean_square, 0.02, 0.0002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_sound_passes_as_it_is),
        cmocka_unit_test(dc_is_blocked),
        cmocka_unit_test(a_loud_sound_is_turned_down_and_then_held_to_the_mean_power),
        cmocka_unit_test(it_cools_in_silence_with_no_denormal_numbers),
        cmocka_unit_test(no_bit_pattern_gets_through_or_does_lasting_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
