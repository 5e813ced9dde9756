#include "client-vr/floor/sound/recorder.h"

#include "common/base/memory.h"

#include <pthread.h>
#include <string.h>

enum {
    MOST_CUES = 1 << 18, // half a minute of 36 tiles
    WAKING_CUES = 256,
};

struct Recorder {
    SoundSetup setup;
    Tape *tape; // the thread's, as is `taken`
    Cue *taken;
    pthread_t thread;
    pthread_mutex_t lock; // over what follows
    pthread_cond_t changed;
    Cue *waiting;
    int waiting_count;
    bool ending;
    Error failure;
};

// Returns how many are now in `taken`: none only at the end.
static int take_cues(Recorder *recorder, Error *failure) {
    pthread_mutex_lock(&recorder->lock);
    while (recorder->waiting_count < WAKING_CUES && !recorder->ending) {
        pthread_cond_wait(&recorder->changed, &recorder->lock);
    }
    int count = recorder->waiting_count;
    Cue *cues = recorder->waiting;
    recorder->waiting = recorder->taken;
    recorder->waiting_count = 0;
    recorder->taken = cues;
    *failure = recorder->failure;
    pthread_cond_broadcast(&recorder->changed);
    pthread_mutex_unlock(&recorder->lock);
    return count;
}

// At once, to give back the room on a full disk.
static void give_up(Recorder *recorder, const Error *failure) {
    tape_discard(recorder->tape);
    recorder->tape = NULL;
    pthread_mutex_lock(&recorder->lock);
    recorder->failure = *failure;
    pthread_cond_broadcast(&recorder->changed);
    pthread_mutex_unlock(&recorder->lock);
    if (recorder->setup.tell && recorder->setup.routing != SOUND_TO_NOWHERE) {
        Error news = *failure;
        error_prefix(&news, "the recording is lost, and the floor plays on: ");
        recorder->setup.tell(recorder->setup.context, news.message);
    }
}

static void *record(void *context) {
    Recorder *recorder = context;
    Error failure;
    for (int count = 1; count > 0;) {
        count = take_cues(recorder, &failure);
        for (int index = 0; index < count && failure.code == ERROR_NONE; index++) {
            tape_cue(recorder->tape, &recorder->taken[index], &failure);
        }
        if (failure.code != ERROR_NONE) {
            give_up(recorder, &failure);
            break;
        }
    }
    return NULL;
}

static void free_recorder(Recorder *recorder) {
    if (recorder->tape) {
        tape_discard(recorder->tape);
    }
    pthread_cond_destroy(&recorder->changed);
    pthread_mutex_destroy(&recorder->lock);
    free(recorder->waiting);
    free(recorder->taken);
    free(recorder);
}

Recorder *recorder_open(const SoundSetup *setup, Error *error) {
    Tape *tape = tape_open(setup->wav, &setup->settings, setup->columns * setup->rows, error);
    if (!tape) {
        return NULL;
    }
    Recorder *recorder = memory_new(1, sizeof *recorder);
    recorder->setup = *setup;
    recorder->tape = tape;
    recorder->waiting = memory_new(MOST_CUES, sizeof(Cue));
    recorder->taken = memory_new(MOST_CUES, sizeof(Cue));
    pthread_mutex_init(&recorder->lock, NULL);
    pthread_cond_init(&recorder->changed, NULL);
    int status = pthread_create(&recorder->thread, NULL, record, recorder);
    if (status != 0) {
        error_set(error, ERROR_UNAVAILABLE, "cannot start recording: %s", strerror(status));
        free_recorder(recorder);
        return NULL;
    }
    return recorder;
}

void recorder_cue(Recorder *recorder, const Cue *cue) {
    pthread_mutex_lock(&recorder->lock);
    while (recorder->waiting_count == MOST_CUES && recorder->failure.code == ERROR_NONE) {
        if (recorder->setup.routing == SOUND_TO_NOWHERE) {
            pthread_cond_wait(&recorder->changed, &recorder->lock);
        } else {
            error_set(&recorder->failure, ERROR_STORAGE, "the disk cannot keep up with the sound");
        }
    }
    if (recorder->failure.code == ERROR_NONE) {
        recorder->waiting[recorder->waiting_count++] = *cue;
        if (recorder->waiting_count == WAKING_CUES) {
            pthread_cond_broadcast(&recorder->changed);
        }
    }
    pthread_mutex_unlock(&recorder->lock);
}

static void end_thread(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    recorder->ending = true;
    pthread_cond_broadcast(&recorder->changed);
    pthread_mutex_unlock(&recorder->lock);
    pthread_join(recorder->thread, NULL);
}

bool recorder_keep(Recorder *recorder, double time, Error *error) {
    end_thread(recorder);
    bool kept = false;
    if (recorder->tape) {
        kept = tape_keep(recorder->tape, time, error);
        recorder->tape = NULL;
    } else {
        *error = recorder->failure;
    }
    free_recorder(recorder);
    return kept;
}

void recorder_discard(Recorder *recorder) {
    if (recorder) {
        end_thread(recorder);
        free_recorder(recorder);
    }
}
