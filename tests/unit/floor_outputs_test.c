// Real players and PortAudio, on a real JACK server.
#include "client-vr/floor/sound/player.h"
#include "client-vr/floor/sound/sound.h"
#include "common/base/clock.h"
#include "tests/rigs/sound/jack.h"

#include "tests/unit/support/expect.h"

#include <sndfile.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    PERIOD = 1024,
    SILENCE_FRAMES = 24000,
    PATIENCE = 90, // seconds
};

#define UNTIL(condition)                                                                           \
    for (double deadline = steady_seconds() + PATIENCE; !(condition); usleep(10000)) {             \
        assert_true(steady_seconds() < deadline);                                                  \
    }

static Jack jack;
static Error error;
static atomic_int told_of_loss, told_of_return;

static void tell(void *context, const char *news) {
    (void)context;
    told_of_loss += strstr(news, "has stopped") != NULL;
    told_of_return += strstr(news, "is playing") != NULL;
}

static SoundSetup setup_of(const OutputSettings *outputs, int count) {
    SoundSetup setup = {
        .columns = 6, .rows = 6, .outputs = outputs, .output_count = count, .tell = tell};
    params_reset(sound_params, &setup.settings);
    return setup;
}

static Sound *open_playing(SoundSetup setup, int port_count) {
    Sound *sound = sound_open(&setup, &error);
    assert_non_null(sound);
    UNTIL(sound_is_playing(sound, &error))
    jack_rig_listen(&jack, port_count);
    return sound;
}

static bool stamp_is_heard(Sound *sound, int tile, int channel) {
    float corner = fmod(steady_seconds(), 0.2) < 0.1 ? 175 : 0;
    sound_feed(sound, tile, 0, (float[]){corner, corner, corner, corner});
    return jack.heard[channel].peak > 0.1;
}

// And then it falls silent, though the foot may be down.
static void assert_heard_only_on(Sound *sound, int tile, int channel) {
    jack_rig_forget(&jack);
    UNTIL(stamp_is_heard(sound, tile, channel))
    UNTIL(jack.silent_frames > SILENCE_FRAMES)
    for (int other = 0; other < JACK_CHANNELS; other++) {
        assert_true(other == channel || jack.heard[other].peak == 0);
    }
}

TEST(by_default_each_tile_has_its_channel_and_may_be_recorded_meanwhile) {
    char path[] = "/tmp/knoll-live-XXXXXX";
    close(mkstemp(path));
    SoundSetup setup = setup_of(NULL, 0);
    setup.wav = path;
    Sound *sound = open_playing(setup, JACK_CHANNELS);
    assert_heard_only_on(sound, 35, 35);
    sound_feed(sound, 8, 0.1, (float[]){175, 175, 175, 175});
    assert_true(sound_close(sound, 0.2, &error));
    SNDFILE *file = sf_open(path, SFM_READ, &(SF_INFO){0});
    unlink(path);
    double peaks[JACK_CHANNELS];
    assert_int_equal(sf_command(file, SFC_CALC_NORM_MAX_ALL_CHANNELS, peaks, sizeof peaks), 0);
    assert_true(peaks[8] > 0.1 && peaks[7] == 0);
    sf_close(file);
}

TEST(two_outputs_share_the_tiles_and_outlive_their_server) {
    const OutputSettings outputs[] = {{.device = "system", .tiles = "7, 8"},
                                      {.device = "system", .tiles = "x, x, 21"}};
    Sound *sound = open_playing(setup_of(outputs, 2), 5);
    assert_heard_only_on(sound, 8, 1);
    jack_rig_stop(&jack);
    UNTIL(told_of_loss == 2)
    assert_false(sound_is_playing(sound, &error));
    jack_rig_start(&jack, PERIOD);
    UNTIL(told_of_return == 2)
    jack_rig_listen(&jack, 5);
    assert_heard_only_on(sound, 21, 2);
    sound_discard(sound);
}

TEST(a_missing_device_is_named_and_the_others_play) {
    const OutputSettings outputs[] = {{.device = "Nonesuch 9", .tiles = "0"},
                                      {.device = "SYSTEM", .tiles = "1"}};
    SoundSetup setup = setup_of(outputs, 2);
    Sound *sound = sound_open(&setup, &error);
    assert_false(sound_is_playing(sound, &error));
    assert_contains(error.message, "no audio device has \"Nonesuch 9\"");
    jack_rig_listen(&jack, 1);
    assert_heard_only_on(sound, 1, 0);
    sound_discard(sound);
}

TEST(a_buzz_says_why_it_cannot_be_played) {
    const OutputSettings outputs[] = {{.device = "system", .tiles = "x, x, 0-34"}};
    SoundSetup setup = setup_of(outputs, 1);
    assert_false(sound_buzz(&setup, 0, &error));
    assert_contains(error.message, "\"system\" has 36 channels, and 37 are wanted");
    assert_false(sound_buzz(&setup, 35, &error));
    assert_contains(error.message, "no output in the config plays tile 35");
    assert_false(sound_buzz(&setup, 36, &error));
    assert_contains(error.message, "there is no tile 36");
}

int main(int count, char *words[]) {
    if (player_is_wanted(count, words)) {
        return player_main();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_each_tile_has_its_channel_and_may_be_recorded_meanwhile),
        cmocka_unit_test(two_outputs_share_the_tiles_and_outlive_their_server),
        cmocka_unit_test(a_missing_device_is_named_and_the_others_play),
        cmocka_unit_test(a_buzz_says_why_it_cannot_be_played),
    };
    jack_rig_start(&jack, PERIOD);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    jack_rig_stop(&jack);
    return failures;
}
