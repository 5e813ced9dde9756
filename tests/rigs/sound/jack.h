// A private JACK server, whose dummy backend stands in for a sound card, and a client that listens
// to what is played on it. Whatever goes wrong ends the program.
#pragma once

#include <jack/jack.h>
#include <stdatomic.h>
#include <sys/types.h>

enum {
    JACK_CHANNELS = 36
};

typedef struct {
    _Atomic float peak;
    _Atomic double first; // when its first sample that is not 0 was due, in steady_seconds(); or 0
} Heard;

typedef struct {
    pid_t server;
    jack_client_t *client;
    jack_port_t *ports[JACK_CHANNELS];
    Heard heard[JACK_CHANNELS];
    atomic_int silent_frames; // since any channel sounded
} Jack;

// Sets this process's environment, so that it and its children find the server. The server has the
// same name each time.
void jack_rig_start(Jack *jack, int period);
void jack_rig_stop(Jack *jack);

// Waits until that many ports play on the card, and listens to those on each of its channels.
void jack_rig_listen(Jack *jack, int port_count);

void jack_rig_forget(Jack *jack);
