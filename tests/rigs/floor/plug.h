// A stand-in for a sensor board, on a pseudo-terminal that a symbolic link leads to.
#pragma once

#include "client-vr/floor/sensing/frames.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

typedef struct {
    char link[300];
    int terminal;
    int board;
    uint16_t sequence;
    _Atomic uint16_t readings[FRAME_SENSORS];
    atomic_int noisy; // a sensor whose readings are random, or -1
    uint64_t seed;
    atomic_bool is_streaming;
    pthread_t thread;
} Plug;

void plug_in(Plug *plug, const char *folder, const char *name, int board);
void plug_out(Plug *plug);

// On all four corners of the tile at a place, by the default curve.
void plug_press(Plug *plug, int place, double newtons);

void plug_send_frame(Plug *plug);
void plug_send_bytes(const Plug *plug, const void *bytes, size_t size);

// Sends frames from a thread, several times as fast as a board, until it is unplugged.
void plug_stream(Plug *plug);

// What a sensor on the default curve reads.
uint16_t reading_for(double newtons);
