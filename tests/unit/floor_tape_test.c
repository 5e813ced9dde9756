#include "client-vr/floor/sound/sound.h"
#include "common/base/memory.h"

#include "tests/unit/support/expect.h"

#include <signal.h>
#include <sndfile.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TILES = 6,
    RATE = 48000,
};

static char folder[] = "/tmp/knoll-tape-XXXXXX";
static char path[64];
static Error error;

typedef struct {
    SF_INFO format;
    float *samples;
} Wav;

static Sound *open_sound(const char *wav) {
    SoundSetup setup = {.columns = 3, .rows = 2, .routing = SOUND_TO_NOWHERE, .wav = wav};
    params_reset(sound_params, &setup.settings);
    return sound_open(&setup, &error);
}

// A foot lands on tile 4 at half a second, and the readings go on until `end`.
static bool record(double end, bool feed_the_rest) {
    Sound *sound = open_sound(path);
    assert_non_null(sound);
    sound_set_ground(sound, 4, 0, &(SoundGround){.weights[MATERIAL_SNOW] = FULL_COVER});
    for (int reading = 0; reading <= end * 250; reading++) {
        for (int tile = 0; tile < TILES; tile++) {
            float corner = tile == 4 && reading >= 125 ? 175 : 0;
            if (tile == 4 || feed_the_rest) {
                sound_feed(sound, tile, reading / 250.0, (float[]){corner, corner, corner, corner});
            }
        }
    }
    return sound_close(sound, end, &error);
}

static Wav read_wav(void) {
    Wav wav = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &wav.format);
    assert_non_null(file);
    wav.samples = memory_new(wav.format.frames * TILES + 1, sizeof *wav.samples);
    assert_int_equal(sf_readf_float(file, wav.samples, wav.format.frames), wav.format.frames);
    sf_close(file);
    return wav;
}

TEST(it_is_a_plain_wav_whose_first_sample_is_time_zero) {
    assert_true(record(2, true));
    Wav wav = read_wav();
    assert_int_equal(wav.format.format, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24);
    assert_int_equal(wav.format.samplerate, RATE);
    assert_int_equal(wav.format.channels, TILES);
    assert_in_range(wav.format.frames, 2 * RATE, 2.001 * RATE);
    for (int index = 0; index < 2 * RATE * TILES; index++) {
        if (index % TILES != 4 || index / TILES < RATE / 2) {
            assert_true(wav.samples[index] == 0);
        }
    }
    assert_true(wav.samples[RATE / 2 * TILES + 4] != 0);

    assert_true(record(2, false));
    Wav again = read_wav();
    assert_memory_equal(wav.samples, again.samples, sizeof(float) * 2 * RATE * TILES);
    free(wav.samples);
    free(again.samples);
}

TEST(the_last_sound_is_not_cut_off) {
    assert_true(record(0.5, false));
    Wav wav = read_wav();
    assert_in_range(wav.format.frames, 0.7 * RATE, RATE);
    assert_near(wav.samples[(wav.format.frames - 1) * TILES + 4], 0, 0);
    free(wav.samples);
}

TEST(a_failure_leaves_the_old_file) {
    assert_true(record(0.1, false));
    struct stat before, after;
    assert_int_equal(stat(path, &before), 0);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){500000, usual.rlim_max});
    bool kept = record(2, true);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(kept);
    assert_contains(error.message, "out.wav");
    assert_contains(error.message, "File too large");

    Sound *sound = open_sound(path);
    sound_feed(sound, 0, 1e9, (float[]){0, 0, 0, 0});
    assert_false(sound_close(sound, 1e9, &error));
    assert_contains(error.message, "no room for the sound from time 0 to 1000000000 s");

    sound_discard(open_sound(path));
    assert_int_equal(stat(path, &after), 0);
    assert_true(after.st_ino == before.st_ino && after.st_size == before.st_size);
    // Nothing else is in the folder.
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
    assert_null(open_sound(path));
    assert_contains(error.message, "No such file or directory");
}

int main(void) {
    if (!mkdtemp(folder)) {
        return EXIT_FAILURE;
    }
    snprintf(path, sizeof path, "%s/out.wav", folder);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_a_plain_wav_whose_first_sample_is_time_zero),
        cmocka_unit_test(the_last_sound_is_not_cut_off),
        cmocka_unit_test(a_failure_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
