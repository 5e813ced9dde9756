#include "client-vr/floor/sound/sound.h"

#include "client-vr/floor/sound/deck.h"
#include "client-vr/floor/sound/desk.h"
#include "client-vr/floor/sound/outputs.h"
#include "common/base/memory.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

struct Sound {
    Desk *desk;
    int desk_descriptor;
    Outputs *outputs; // or NULL
    Deck *deck;       // or NULL
};

enum {
    EVERY_TILE = -1
};

// Of the devices that play that tile. The caller frees them.
static Wiring *read_wirings(const SoundSetup *setup, int tile, int *count, Error *error) {
    static const OutputSettings stereo = {.tiles = "stereo"}, every_tile = {0};
    const OutputSettings *outputs = setup->outputs;
    int output_count = setup->output_count;
    if (setup->routing == SOUND_TO_STEREO || output_count == 0) {
        outputs = setup->routing == SOUND_TO_STEREO ? &stereo : &every_tile;
        output_count = 1;
    }
    Wiring *wirings = memory_new(output_count, sizeof *wirings);
    *count = 0;
    for (int index = 0; index < output_count; index++) {
        if (!wiring_read(&outputs[index], setup->columns * setup->rows, &wirings[*count], error)) {
            error_prefix(error, "output %d, ", index + 1);
            free(wirings);
            return NULL;
        }
        *count += tile == EVERY_TILE || wiring_plays(&wirings[*count], tile);
    }
    return wirings;
}

static bool start_outputs(Sound *sound, const SoundSetup *setup, int tile, Error *error) {
    int count;
    Wiring *wirings = read_wirings(setup, tile, &count, error);
    if (wirings && count == 0) {
        error_set(error, ERROR_INVALID, "no output in the config plays tile %d", tile);
    } else if (wirings) {
        sound->outputs = outputs_start(setup, wirings, count, sound->desk_descriptor, error);
    }
    free(wirings);
    return sound->outputs;
}

static Sound *open_for(const SoundSetup *setup, int tile, Error *error) {
    Sound *sound = memory_new(1, sizeof *sound);
    sound->desk =
        desk_new(&setup->settings, setup->columns, setup->rows, &sound->desk_descriptor, error);
    bool opened = sound->desk;
    if (opened && setup->wav) {
        sound->deck = deck_open(setup, error);
        opened = sound->deck;
    }
    if (opened && setup->routing != SOUND_TO_NOWHERE) {
        opened = start_outputs(sound, setup, tile, error);
    }
    if (!opened) {
        sound_discard(sound);
        return NULL;
    }
    return sound;
}

Sound *sound_open(const SoundSetup *setup, Error *error) {
    return open_for(setup, EVERY_TILE, error);
}

bool sound_is_playing(Sound *sound, Error *error) {
    return !sound->outputs || outputs_are_playing(sound->outputs, error);
}

void sound_feed(Sound *sound, int tile, double time, const float corners[4]) {
    desk_feed(sound->desk, tile, corners);
    if (sound->deck) {
        Cue cue = {.time = time, .tile = tile};
        memcpy(cue.corners, corners, sizeof cue.corners);
        deck_cue(sound->deck, &cue);
    }
}

void sound_set_ground(Sound *sound, int tile, double time, const SoundGround *ground) {
    desk_set_ground(sound->desk, tile, ground);
    if (sound->deck) {
        Cue cue = {.time = time, .tile = tile, .is_ground = true, .ground = *ground};
        deck_cue(sound->deck, &cue);
    }
}

bool sound_close(Sound *sound, double time, Error *error) {
    Deck *deck = sound->deck;
    sound->deck = NULL;
    sound_discard(sound);
    return !deck || deck_keep(deck, time, error);
}

void sound_discard(Sound *sound) {
    if (!sound) {
        return;
    }
    outputs_stop(sound->outputs);
    deck_discard(sound->deck);
    if (sound->desk) {
        desk_free(sound->desk);
        close(sound->desk_descriptor);
    }
    free(sound);
}

bool sound_buzz(const SoundSetup *setup, int tile, Error *error) {
    int tile_count = setup->columns * setup->rows;
    if (tile < 0 || tile >= tile_count) {
        return fail(error, ERROR_INVALID, "there is no tile %d; this floor has 0 to %d", tile,
                    tile_count - 1);
    }
    SoundSetup quiet = *setup;
    quiet.wav = NULL;
    quiet.tell = NULL;
    Sound *sound = open_for(&quiet, tile, error);
    bool played = sound && sound_is_playing(sound, error);
    if (played) {
        desk_buzz(sound->desk, tile);
        nanosleep(&(struct timespec){.tv_sec = 1, .tv_nsec = 100000000}, NULL);
        played = sound_is_playing(sound, error);
    }
    sound_discard(sound);
    return played;
}
