#include "client-vr/floor/sound/mixer.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"

#include "tests/unit/support/expect.h"

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SIDE = 6,
    TILES = SIDE * SIDE,
    FRAMES = 4800,
};

static Desk *desk;
static Mixer *mixer;
static int channels;
static float samples[TILES][FRAMES + 1];

static void play(int first, int frame_count) {
    float *starts[TILES];
    for (int channel = 0; channel < TILES; channel++) {
        starts[channel] = samples[channel] + first;
    }
    mixer_play(mixer, starts, frame_count);
}

static int close_mixer(void **state) {
    (void)state;
    mixer_free(mixer);
    desk_free(desk);
    return 0;
}

// It has faded in.
static void open_mixer(OutputSettings output) {
    SoundSettings settings;
    params_reset(sound_params, &settings);
    Wiring wiring;
    Error error;
    int descriptor;
    assert_true(wiring_read(&output, TILES, &wiring, &error));
    desk = desk_new(&settings, SIDE, SIDE, &descriptor, &error);
    assert_non_null(desk);
    close(descriptor);
    mixer = mixer_new(desk, &wiring);
    channels = wiring.channel_count;
    play(0, FRAMES);
}

static void step_on(int tile) {
    desk_feed(desk, tile, (float[]){100, 100, 100, 100});
}

static double peak_of(int channel) {
    double peak = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        peak = fmax(peak, fabsf(samples[channel][frame]));
    }
    return peak;
}

TEST(a_tile_plays_at_once_on_its_own_channel_at_its_gain) {
    open_mixer((OutputSettings){.tiles = "8, x, 3, 4", .gains = "3: -6.02"});
    step_on(8);
    step_on(9);
    play(0, FRAMES);
    assert_true(samples[0][0] != 0 && peak_of(0) > 0.1);
    assert_near(peak_of(1) + peak_of(2) + peak_of(3), 0, 0);
    desk_buzz(desk, 3);
    desk_buzz(desk, 4);
    play(0, FRAMES);
    assert_near(peak_of(2) / peak_of(3), 0.5, 0.001);
}

TEST(stereo_has_west_on_the_left) {
    open_mixer((OutputSettings){.tiles = "stereo"});
    step_on(2 * SIDE);
    play(0, FRAMES);
    assert_true(peak_of(0) > 2 * peak_of(1) && peak_of(1) > 0.01);
    for (int tenth = 0; tenth < 10; tenth++) {
        play(0, FRAMES);
    }
    step_on(SIDE - 1);
    play(0, FRAMES);
    assert_true(peak_of(1) > 2 * peak_of(0));
}

TEST(the_period_makes_no_difference) {
    open_mixer((OutputSettings){.tiles = "0-1"});
    step_on(1);
    play(0, FRAMES);
    float *whole = memory_copy(samples, sizeof samples);
    close_mixer(NULL);
    open_mixer((OutputSettings){.tiles = "0-1"});
    step_on(1);
    for (int frame = 0; frame < FRAMES; frame += 25) {
        play(frame, 25);
    }
    assert_memory_equal(whole, samples, sizeof *samples * channels);
    free(whole);
}

TEST(a_buzz_starts_and_is_cut_short_with_no_click) {
    open_mixer((OutputSettings){.tiles = "0"});
    desk_buzz(desk, 0);
    play(1, FRAMES / 2 + 100);
    mixer_fade_out(mixer);
    play(FRAMES / 2 + 101, FRAMES / 2 - 100);
    assert_true(peak_of(0) > 0.2 && mixer_frames_faded(mixer) > 0);
    assert_near(samples[0][FRAMES], 0, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_near(samples[0][frame + 1], samples[0][frame], 0.01);
    }
}

// A watched process ends at the first thing that an audio callback must not do, saying which.
typedef enum {
    BEHAVED = 40,
    ALLOCATED,
    LOCKED,
    CALLED_THE_SYSTEM,
    UNWATCHABLE,
} Verdict;

static bool watching;

static void give_verdict(Verdict verdict) {
    if (watching) {
        syscall(SYS_exit_group, verdict); // NOLINT(bugprone-signal-handler)
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
#define WATCH_LOCK(function, Lock)                                                                 \
    int function(Lock *lock) {                                                                     \
        give_verdict(LOCKED);                                                                      \
        return ((int (*)(Lock *))dlsym(RTLD_NEXT, #function))(lock);                               \
    }

WATCH_LOCK(pthread_mutex_lock, pthread_mutex_t)
WATCH_LOCK(pthread_mutex_trylock, pthread_mutex_t)
WATCH_LOCK(pthread_rwlock_rdlock, pthread_rwlock_t)
WATCH_LOCK(pthread_rwlock_wrlock, pthread_rwlock_t)
WATCH_LOCK(pthread_spin_lock, pthread_spinlock_t)
WATCH_LOCK(sem_wait, sem_t)
// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)

// NOLINTNEXTLINE(bugprone-reserved-identifier): AddressSanitizer's, which gcc has no header for
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));

static void on_free(const volatile void *memory) {
    (void)memory;
    give_verdict(ALLOCATED);
}

static void on_allocation(const volatile void *memory, size_t size) {
    (void)size;
    on_free(memory);
}

static void on_system_call(int number) {
    (void)number;
    give_verdict(CALLED_THE_SYSTEM);
}

static bool forbid_system_calls(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
    };
    struct sock_fprog program = {COUNT_OF(rules), rules};
    signal(SIGSYS, on_system_call);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

static Verdict watch(void (*callback)(void)) {
    pid_t child = fork();
    if (child == 0) {
        __sanitizer_install_malloc_and_free_hooks(on_allocation, on_free);
        watching = true;
        if (!forbid_system_calls()) {
            give_verdict(UNWATCHABLE);
        }
        callback();
        give_verdict(BEHAVED);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (Verdict)WEXITSTATUS(status);
}

static void allocate(void) {
    free(memory_new(1, 1));
}

static void take_a_lock(void) {
    pthread_mutex_lock(&(pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER);
}

static void call_the_system(void) {
    sched_yield();
}

// Any forces on any ground, then the watchdog, a buzz and the last fade.
static void play_everything(void) {
    uint64_t random = 1;
    for (int period = 0; period < 400; period++) {
        int tile = (int)(random_next(&random) % 4);
        uint64_t bits[4];
        for (int index = 0; index < COUNT_OF(bits); index++) {
            bits[index] = random_next(&random);
        }
        SoundGround ground;
        float corners[4];
        memcpy(&ground, bits, sizeof ground);
        memcpy(corners, bits + 2, sizeof corners);
        if (period < 200) {
            desk_set_ground(desk, tile, &ground);
            desk_feed(desk, tile, corners);
        } else if (period == 350) {
            desk_buzz(desk, tile);
        } else if (period == 380) {
            mixer_fade_out(mixer);
        }
        play(0, 128);
        for (int index = 0; index < 128 * channels; index++) {
            assert_true(fabsf(samples[index / 128][index % 128]) <= desk->settings.peak);
        }
    }
}

TEST(the_callback_takes_no_lock_allocates_nothing_and_makes_no_system_call) {
    open_mixer((OutputSettings){0});
    allocate(); // the first would also ask the system for memory
    if (watch(allocate) == UNWATCHABLE) {
        skip();
    }
    assert_int_equal(watch(allocate), ALLOCATED);
    assert_int_equal(watch(take_a_lock), LOCKED);
    assert_int_equal(watch(call_the_system), CALLED_THE_SYSTEM);
    assert_int_equal(watch(play_everything), BEHAVED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_tile_plays_at_once_on_its_own_channel_at_its_gain, close_mixer),
        cmocka_unit_test_teardown(stereo_has_west_on_the_left, close_mixer),
        cmocka_unit_test_teardown(the_period_makes_no_difference, close_mixer),
        cmocka_unit_test_teardown(a_buzz_starts_and_is_cut_short_with_no_click, close_mixer),
        cmocka_unit_test_teardown(
            the_callback_takes_no_lock_allocates_nothing_and_makes_no_system_call, close_mixer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
