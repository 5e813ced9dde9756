#include "client-vr/floor/sound/player.h"

#include "client-vr/floor/sound/devices.h"
#include "client-vr/floor/sound/mixer.h"

#include <pa_linux_alsa.h>
#include <poll.h>
#include <portaudio.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    WATCH_MILLISECONDS = 250,
    STALLED_WATCHES = 8,
    // SIGALRM ends a player that hangs for this long, even if nobody is left to kill it.
    START_SECONDS = 20,
    STOP_SECONDS = 2,
};

bool player_is_wanted(int count, char *const words[]) {
    return count == 2 && strcmp(words[1], PLAYER_ARGUMENT) == 0;
}

static int fill(const void *input, void *output, unsigned long frame_count,
                const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *mixer) {
    (void)input, (void)time, (void)flags;
    mixer_play(mixer, output, (int)frame_count);
    return paContinue;
}

static bool cannot_play(const PaDeviceInfo *info, PaError status, Error *error) {
    if (status == paInvalidSampleRate) {
        return fail(error, ERROR_INVALID, "the audio device \"%s\" must be set to %d Hz",
                    info->name, SOUND_RATE);
    }
    bool is_hosts = status == paUnanticipatedHostError;
    return fail(error, ERROR_UNAVAILABLE, "the audio device \"%s\" cannot play: %s", info->name,
                is_hosts ? Pa_GetLastHostErrorInfo()->errorText : Pa_GetErrorText(status));
}

static bool start(const Wiring *wiring, int period, Mixer *mixer, PaStream **stream, Error *error) {
    PaStreamParameters wanted = {
        .channelCount = wiring->channel_count,
        .sampleFormat = paFloat32 | paNonInterleaved, // as JACK's are, which saves a copy
        .suggestedLatency = (double)period / SOUND_RATE,
    };
    if (!devices_start(error) ||
        !devices_find(wiring->device, wiring->channel_count, &wanted.device, error)) {
        return false;
    }
    const PaDeviceInfo *info = Pa_GetDeviceInfo(wanted.device);
    PaHostApiTypeId host = Pa_GetHostApiInfo(info->hostApi)->type;
    // A JACK server has its own period, and any other would only add a buffer.
    unsigned long frames = host == paJACK ? paFramesPerBufferUnspecified : (unsigned long)period;
    PaError status =
        Pa_OpenStream(stream, NULL, &wanted, SOUND_RATE, frames, paDitherOff, fill, mixer);
    if (status == paNoError) {
        if (host == paALSA) {
            PaAlsa_EnableRealtimeScheduling(*stream, 1);
        }
        status = Pa_StartStream(*stream);
    }
    return status == paNoError || cannot_play(info, status, error);
}

// True if it was told to stop, and false if the device stopped.
static bool watch(PaStream *stream, const Mixer *mixer) {
    uint64_t played = 0;
    for (int stalled = 0; stalled < STALLED_WATCHES && Pa_IsStreamActive(stream) == 1;) {
        if (poll(&(struct pollfd){PLAYER_SOCKET, POLLIN, 0}, 1, WATCH_MILLISECONDS) > 0) {
            return true;
        }
        stalled = mixer_frames_played(mixer) == played ? stalled + 1 : 0;
        played = mixer_frames_played(mixer);
    }
    return false;
}

// Not until the fade has passed through the device's buffers.
static void stop(PaStream *stream, Mixer *mixer) {
    alarm(STOP_SECONDS);
    mixer_fade_out(mixer);
    double buffered = Pa_GetStreamInfo(stream)->outputLatency * SOUND_RATE;
    while ((double)mixer_frames_faded(mixer) <= buffered) {
        Pa_Sleep(5);
    }
    Pa_Sleep(1 + (long)(1000 * buffered / SOUND_RATE));
    Pa_CloseStream(stream);
    Pa_Terminate();
}

int player_main(void) {
    // Ctrl+C reaches the whole group. The floor then says when to fade out.
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    prctl(PR_SET_NAME, "knoll-player");
    closefrom(PLAYER_DESK + 1);
    alarm(START_SECONDS);
    Wiring wiring;
    if (recv(PLAYER_SOCKET, &wiring, sizeof wiring, 0) != sizeof wiring) {
        return EXIT_FAILURE;
    }
    Error error = {0};
    const Desk *desk = desk_join(PLAYER_DESK, &error);
    Mixer *mixer = desk ? mixer_new(desk, &wiring) : NULL;
    PaStream *stream;
    bool playing = mixer && start(&wiring, (int)desk->settings.period, mixer, &stream, &error);
    if (!playing) {
        // A JACK server stalls over a client that leaves without a word.
        Pa_Terminate();
    }
    send(PLAYER_SOCKET, &error, sizeof error, MSG_NOSIGNAL);
    alarm(0);
    if (!playing || !watch(stream, mixer)) {
        // Tidying up after a device that has gone is just what hangs.
        _exit(EXIT_FAILURE);
    }
    stop(stream, mixer);
    _exit(EXIT_SUCCESS);
}
