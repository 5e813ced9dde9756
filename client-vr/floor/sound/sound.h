// The floor's sound and vibration: forces in; audio devices and a WAV file out.
#pragma once

#include "client-vr/floor/sound/ground.h"
#include "client-vr/floor/sound/settings.h"
#include "common/base/error.h"

typedef enum {
    SOUND_TO_OUTPUTS, // those given; or with none, a channel for each tile on the default device
    SOUND_TO_STEREO,  // a mix, on the default device
    SOUND_TO_NOWHERE, // no device: the times need not follow a clock
} SoundRouting;

typedef struct {
    int columns, rows; // of tiles
    SoundSettings settings;
    SoundRouting routing;
    const OutputSettings *outputs;
    int output_count;
    const char *wav; // or NULL
    // Told, from any thread, when a device goes or comes back or the recording fails. May be NULL.
    void (*tell)(void *context, const char *news);
    void *context;
} SoundSetup;

typedef struct Sound Sound;

// Returns once each device has been tried. One that cannot be had is no failure: it is told of, and
// tried again for as long as the sound is open. The program's main() must start as player.h says.
Sound *sound_open(const SoundSetup *setup, Error *error);

// False, with the reason, if some device is not playing.
bool sound_is_playing(Sound *sound, Error *error);

// These two may be called from any thread, and take effect on the devices at once. The time, in
// seconds, says only where they fall in the recording, and should not run backward.
//
// The corners are newtons: north-west, north-east, south-west, south-east. Pass on every reading,
// changed or not: a tile that has had none for a quarter of a second falls silent.
void sound_feed(Sound *sound, int tile, double time, const float corners[4]);
void sound_set_ground(Sound *sound, int tile, double time, const SoundGround *ground);

// Fades out, and frees the sound. The recording runs to `time`, or until its last sound has died
// away, and then takes its place. False if it could not be written.
bool sound_close(Sound *sound, double time, Error *error);

// The same, but leaves no recording. Takes NULL too.
void sound_discard(Sound *sound);

// Opens the devices, buzzes one tile for a second, and closes them.
bool sound_buzz(const SoundSetup *setup, int tile, Error *error);
