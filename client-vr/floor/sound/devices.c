#include "client-vr/floor/sound/devices.h"

#include <fcntl.h>
#include <portaudio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool devices_start(Error *error) {
    PaError status = Pa_Initialize();
    return status == paNoError ||
           fail(error, ERROR_UNAVAILABLE, "PortAudio cannot start: %s", Pa_GetErrorText(status));
}

static int channels_of(int device) {
    const PaDeviceInfo *info = Pa_GetDeviceInfo(device);
    return info ? info->maxOutputChannels : 0;
}

static const char *name_of(int device) {
    return Pa_GetDeviceInfo(device)->name;
}

static void print_table(FILE *out) {
    int printed = 0;
    for (int device = 0; device < Pa_GetDeviceCount(); device++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(device);
        if (info->maxOutputChannels == 0) {
            continue;
        }
        if (printed++ == 0) {
            fprintf(out, "Channels  Through  Audio device\n");
        }
        const PaHostApiInfo *host = Pa_GetHostApiInfo(info->hostApi);
        fprintf(out, "%8d  %-7s  %s\n", info->maxOutputChannels,
                host->type == paJACK ? "JACK" : host->name, info->name);
    }
    if (printed == 0) {
        fprintf(out, "No audio device can play. One that another program holds is not listed.\n");
    }
}

bool devices_print(FILE *out, Error *error) {
    int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    bool hushed = kept >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0;
    bool started = devices_start(error);
    if (started) {
        print_table(out);
        Pa_Terminate();
    }
    if (hushed) {
        dup2(kept, STDERR_FILENO);
    }
    close(kept);
    close(nowhere);
    return started;
}

// Whoever runs a JACK server means it to be used.
static bool find_default(int channel_count, int *device, Error *error) {
    const PaHostApiInfo *jack = Pa_GetHostApiInfo(Pa_HostApiTypeIdToHostApiIndex(paJACK));
    bool has_jack = jack && channels_of(jack->defaultOutputDevice) > 0;
    *device = has_jack ? jack->defaultOutputDevice : Pa_GetDefaultOutputDevice();
    for (int other = 0; other < Pa_GetDeviceCount(); other++) {
        if (channels_of(*device) < channel_count && channels_of(other) > channels_of(*device)) {
            *device = other;
        }
    }
    return channels_of(*device) > 0 || fail(error, ERROR_NOT_FOUND, "there is no audio device");
}

static bool find_named(const char *name, int *device, Error *error) {
    int found = paNoDevice, second = paNoDevice;
    for (int other = 0; other < Pa_GetDeviceCount(); other++) {
        if (channels_of(other) == 0 || !strcasestr(name_of(other), name)) {
            continue;
        }
        if (strcasecmp(name_of(other), name) == 0) {
            *device = other;
            return true;
        }
        second = found;
        found = other;
    }
    if (found == paNoDevice) {
        return fail(error, ERROR_NOT_FOUND,
                    "no audio device has \"%s\" in its name, or another program holds it", name);
    }
    if (second != paNoDevice) {
        return fail(error, ERROR_INVALID, "\"%s\" could be \"%s\" or \"%s\"; give more of the name",
                    name, name_of(second), name_of(found));
    }
    *device = found;
    return true;
}

bool devices_find(const char *name, int channel_count, int *device, Error *error) {
    if (!(*name ? find_named(name, device, error) : find_default(channel_count, device, error))) {
        return false;
    }
    if (channels_of(*device) < channel_count) {
        return fail(error, ERROR_INVALID,
                    "the audio device \"%s\" has %d channels, and %d are wanted; say in the "
                    "config which tiles it plays",
                    name_of(*device), channels_of(*device), channel_count);
    }
    return true;
}
