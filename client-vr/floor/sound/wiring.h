// Which tile each of a device's channels drives.
#pragma once

#include "client-vr/floor/sound/settings.h"
#include "common/base/error.h"

enum {
    WIRING_MOST_CHANNELS = 1024,
    WIRING_UNUSED = -1,
};

typedef struct {
    char device[PARAM_TEXT_SIZE]; // empty for the default
    bool stereo;                  // every tile, panned by its column, in place of the lists below
    int channel_count;
    int tiles[WIRING_MOST_CHANNELS]; // by channel
    float gains[WIRING_MOST_CHANNELS];
} Wiring;

bool wiring_read(const OutputSettings *output, int tile_count, Wiring *wiring, Error *error);

// Whether the tile has a channel of its own, or is in the mix.
bool wiring_plays(const Wiring *wiring, int tile);
