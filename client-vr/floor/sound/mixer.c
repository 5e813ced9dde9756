#include "client-vr/floor/sound/mixer.h"

#include "client-vr/floor/sound/guard.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"

#include <string.h>

#define FADE_SECONDS 0.02f
#define STEREO_WIDTH 0.8f // 1 would put the outermost tiles in one ear

typedef struct {
    int channel;
    float gain;
} Send;

typedef struct {
    int tile;
    DeskMark mark;
    Voice voice;
    Send sends[2];
    int send_count;
} Source;

typedef struct {
    Guard guard;
    float samples[BLOCK_FRAMES];
    bool sounding;
} Channel;

struct Mixer {
    const Desk *desk;
    Source *sources;
    Channel *channels;
    int source_count, channel_count;
    int frames_taken; // of the channels' present blocks
    float fade;
    atomic_bool ending;
    _Atomic uint64_t frames_played, frames_faded;
};

static Source *add_source(Mixer *mixer, int tile) {
    Source *source = &mixer->sources[mixer->source_count++];
    source->tile = tile;
    source->mark = desk_mark(mixer->desk, tile);
    voice_init(&source->voice, &mixer->desk->settings, tile);
    return source;
}

// West is left, and the power is the same wherever a tile lies.
static void pan(Source *source, int columns) {
    float east = ((float)(source->tile % columns) + 0.5f) / (float)columns - 0.5f;
    float angle = TURN / 4 * (0.5f + STEREO_WIDTH * east);
    source->sends[source->send_count++] = (Send){0, cosf(angle)};
    source->sends[source->send_count++] = (Send){1, sinf(angle)};
}

Mixer *mixer_new(const Desk *desk, const Wiring *wiring) {
    Mixer *mixer = memory_new(1, sizeof *mixer);
    mixer->desk = desk;
    mixer->channel_count = wiring->channel_count;
    mixer->channels = memory_new(wiring->channel_count, sizeof *mixer->channels);
    mixer->sources = memory_new(wiring->stereo ? desk->tile_count : wiring->channel_count,
                                sizeof *mixer->sources);
    mixer->frames_taken = BLOCK_FRAMES;
    for (int tile = 0; wiring->stereo && tile < desk->tile_count; tile++) {
        pan(add_source(mixer, tile), desk->columns);
    }
    for (int channel = 0; channel < wiring->channel_count; channel++) {
        guard_init(&mixer->channels[channel].guard, &desk->settings);
        if (!wiring->stereo && wiring->tiles[channel] != WIRING_UNUSED) {
            Source *source = add_source(mixer, wiring->tiles[channel]);
            source->sends[source->send_count++] = (Send){channel, wiring->gains[channel]};
        }
    }
    return mixer;
}

void mixer_free(Mixer *mixer) {
    free(mixer->sources);
    free(mixer->channels);
    free(mixer);
}

static void play_source(Mixer *mixer, Source *source) {
    float samples[BLOCK_FRAMES];
    if (!voice_play(&source->voice, samples)) {
        return;
    }
    for (int send = 0; send < source->send_count; send++) {
        Channel *channel = &mixer->channels[source->sends[send].channel];
        float gain = source->sends[send].gain;
        if (!channel->sounding) {
            memset(channel->samples, 0, sizeof channel->samples);
        }
        for (int frame = 0; frame < BLOCK_FRAMES; frame++) {
            channel->samples[frame] += gain * samples[frame];
        }
        channel->sounding = true;
    }
}

static void make_block(Mixer *mixer) {
    for (int index = 0; index < mixer->channel_count; index++) {
        mixer->channels[index].sounding = false;
    }
    for (int index = 0; index < mixer->source_count; index++) {
        play_source(mixer, &mixer->sources[index]);
    }
    float from = mixer->fade;
    float step = (mixer->ending ? -BLOCK_SECONDS : BLOCK_SECONDS) / FADE_SECONDS;
    mixer->fade = (float)clamp(from + step, 0, 1);
    bool is_fading = from < 1 || mixer->fade < 1;
    for (int index = 0; index < mixer->channel_count; index++) {
        Channel *channel = &mixer->channels[index];
        channel->sounding = guard_pass(&channel->guard, channel->samples, channel->sounding);
        for (int frame = 0; is_fading && channel->sounding && frame < BLOCK_FRAMES; frame++) {
            channel->samples[frame] *= from + (mixer->fade - from) * (float)frame / BLOCK_FRAMES;
        }
    }
    if (mixer->fade == 0) {
        mixer->frames_faded += BLOCK_FRAMES;
    }
    mixer->frames_taken = 0;
}

static void take_frames(Mixer *mixer, float *const *channels, int first, int frame_count) {
    for (int index = 0; index < mixer->channel_count; index++) {
        const Channel *channel = &mixer->channels[index];
        if (channel->sounding) {
            memcpy(channels[index] + first, channel->samples + mixer->frames_taken,
                   frame_count * sizeof(float));
        }
    }
    mixer->frames_taken += frame_count;
}

void mixer_play(Mixer *mixer, float *const *channels, int frame_count) {
    for (int index = 0; index < mixer->source_count; index++) {
        Source *source = &mixer->sources[index];
        desk_pass_on(mixer->desk, source->tile, &source->mark, &source->voice);
    }
    for (int index = 0; index < mixer->channel_count; index++) {
        memset(channels[index], 0, frame_count * sizeof(float));
    }
    for (int done = 0; done < frame_count;) {
        if (mixer->frames_taken == BLOCK_FRAMES) {
            make_block(mixer);
        }
        int ready = BLOCK_FRAMES - mixer->frames_taken;
        int count = ready < frame_count - done ? ready : frame_count - done;
        take_frames(mixer, channels, done, count);
        done += count;
    }
    mixer->frames_played += (uint64_t)frame_count;
}

void mixer_fade_out(Mixer *mixer) {
    mixer->ending = true;
}

uint64_t mixer_frames_played(const Mixer *mixer) {
    return mixer->frames_played;
}

uint64_t mixer_frames_faded(const Mixer *mixer) {
    return mixer->frames_faded;
}
