// Synthesises timed readings into a WAV file with a channel for each tile. It has voices of its
// own, so it follows no device's clock, and the same readings give the same file.
#pragma once

#include "client-vr/floor/sound/ground.h"
#include "client-vr/floor/sound/settings.h"
#include "common/base/error.h"

typedef struct {
    double time; // seconds from the first sample
    int tile;
    bool is_ground;
    union {
        float corners[4];
        SoundGround ground;
    };
} Cue;

typedef struct Tape Tape;

Tape *tape_open(const char *path, const SoundSettings *settings, int tile_count, Error *error);

// A cue for a time that has been written counts from the first that has not.
bool tape_cue(Tape *tape, const Cue *cue, Error *error);

// One of these frees it. The file runs to `time` or until all is silent, and takes its place only
// now. If that fails, nothing has changed.
bool tape_keep(Tape *tape, double time, Error *error);
void tape_discard(Tape *tape);
