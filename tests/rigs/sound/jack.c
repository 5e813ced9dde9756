#include "tests/rigs/sound/jack.h"

#include "common/base/clock.h"
#include "tests/rigs/vr/served.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define RATE 48000
#define PATIENCE 60 // seconds

// A card would start on this period when it has played the one before.
static int hear(jack_nframes_t frames, void *context) {
    Jack *jack = context;
    double start = steady_seconds() + (double)frames / RATE;
    jack->silent_frames += (int)frames;
    for (int channel = 0; channel < JACK_CHANNELS; channel++) {
        const float *samples = jack_port_get_buffer(jack->ports[channel], frames);
        Heard *heard = &jack->heard[channel];
        float peak = 0;
        for (jack_nframes_t frame = 0; frame < frames; frame++) {
            if (samples[frame] != 0 && heard->first == 0) {
                heard->first = start + (double)frame / RATE;
            }
            peak = fabsf(samples[frame]) > peak ? fabsf(samples[frame]) : peak;
        }
        if (peak > 0) {
            jack->silent_frames = 0;
            heard->peak = fmaxf(heard->peak, peak);
        }
    }
    return 0;
}

static void ignore(const char *message) {
    (void)message;
}

// Synchronous, so that a busy machine delays sound and drops none; with few ports, to fit in a
// container's shared memory.
static pid_t start_server(const char *name, int period) {
    char frames[16], channels[16];
    snprintf(frames, sizeof frames, "%d", period);
    snprintf(channels, sizeof channels, "%d", JACK_CHANNELS);
    pid_t server = fork();
    rig_require(server >= 0, "cannot start JACK");
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execlp("jackd", "jackd", "--name", name, "--no-realtime", "--sync", "--port-max", "256",
               "-d", "dummy", "-r", "48000", "-p", frames, "-C", "0", "-P", channels, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    return server;
}

static void wait_a_little(double deadline, const char *what) {
    rig_require(steady_seconds() < deadline, what);
    usleep(20000);
}

void jack_rig_start(Jack *jack, int period) {
    char name[32];
    snprintf(name, sizeof name, "knoll-%d", (int)getpid());
    setenv("JACK_DEFAULT_SERVER", name, 1);
    setenv("JACK_NO_AUDIO_RESERVATION", "1", 1);
    setenv("JACK_NO_START_SERVER", "1", 1);
    jack_set_error_function(ignore);
    jack_set_info_function(ignore);
    *jack = (Jack){.server = start_server(name, period)};
    double deadline = steady_seconds() + PATIENCE;
    snprintf(name, sizeof name, "listener-%d", (int)getpid());
    while (!(jack->client = jack_client_open(name, JackNoStartServer, NULL))) {
        wait_a_little(deadline, "JACK did not start");
    }
    for (int channel = 0; channel < JACK_CHANNELS; channel++) {
        snprintf(name, sizeof name, "in_%d", channel);
        jack->ports[channel] =
            jack_port_register(jack->client, name, JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
        rig_require(jack->ports[channel], "cannot make a JACK port");
    }
    jack_set_process_callback(jack->client, hear, jack);
    rig_require(jack_activate(jack->client) == 0, "cannot listen to JACK");
}

void jack_rig_stop(Jack *jack) {
    jack_client_close(jack->client);
    kill(jack->server, SIGTERM);
    waitpid(jack->server, NULL, 0);
}

static int connect_players(Jack *jack, int channel) {
    char name[32];
    snprintf(name, sizeof name, "system:playback_%d", channel + 1);
    const char **players =
        jack_port_get_all_connections(jack->client, jack_port_by_name(jack->client, name));
    int count = 0;
    for (; players && players[count]; count++) {
        jack_connect(jack->client, players[count], jack_port_name(jack->ports[channel]));
    }
    jack_free((void *)players);
    return jack_port_connected(jack->ports[channel]) == count ? count : 0;
}

void jack_rig_listen(Jack *jack, int port_count) {
    for (double deadline = steady_seconds() + PATIENCE;;) {
        int count = 0;
        for (int channel = 0; channel < JACK_CHANNELS; channel++) {
            count += connect_players(jack, channel);
        }
        if (count >= port_count) {
            return;
        }
        wait_a_little(deadline, "too few channels are played");
    }
}

void jack_rig_forget(Jack *jack) {
    for (int channel = 0; channel < JACK_CHANNELS; channel++) {
        jack->heard[channel].peak = 0;
        jack->heard[channel].first = 0;
    }
}
