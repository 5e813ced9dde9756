#include "client-vr/floor/sound/deck.h"

#include "common/base/memory.h"

#include <pthread.h>
#include <string.h>

enum {
    MOST_CUES = 1 << 18, // half a minute of 36 tiles
    WAKING_CUES = 256,
};

struct Deck {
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
static int take_cues(Deck *deck, Error *failure) {
    pthread_mutex_lock(&deck->lock);
    while (deck->waiting_count < WAKING_CUES && !deck->ending) {
        pthread_cond_wait(&deck->changed, &deck->lock);
    }
    int count = deck->waiting_count;
    Cue *cues = deck->waiting;
    deck->waiting = deck->taken;
    deck->waiting_count = 0;
    deck->taken = cues;
    *failure = deck->failure;
    pthread_cond_broadcast(&deck->changed);
    pthread_mutex_unlock(&deck->lock);
    return count;
}

// At once, to give back the room on a full disk.
static void give_up(Deck *deck, const Error *failure) {
    tape_discard(deck->tape);
    deck->tape = NULL;
    pthread_mutex_lock(&deck->lock);
    deck->failure = *failure;
    pthread_cond_broadcast(&deck->changed);
    pthread_mutex_unlock(&deck->lock);
    if (deck->setup.tell && deck->setup.routing != SOUND_TO_NOWHERE) {
        Error news = *failure;
        error_prefix(&news, "the recording is lost, and the floor plays on: ");
        deck->setup.tell(deck->setup.context, news.message);
    }
}

static void *record(void *context) {
    Deck *deck = context;
    Error failure;
    for (int count = 1; count > 0;) {
        count = take_cues(deck, &failure);
        for (int index = 0; index < count && failure.code == ERROR_NONE; index++) {
            tape_cue(deck->tape, &deck->taken[index], &failure);
        }
        if (failure.code != ERROR_NONE) {
            give_up(deck, &failure);
            break;
        }
    }
    return NULL;
}

static void free_deck(Deck *deck) {
    if (deck->tape) {
        tape_discard(deck->tape);
    }
    pthread_cond_destroy(&deck->changed);
    pthread_mutex_destroy(&deck->lock);
    free(deck->waiting);
    free(deck->taken);
    free(deck);
}

Deck *deck_open(const SoundSetup *setup, Error *error) {
    Tape *tape = tape_open(setup->wav, &setup->settings, setup->columns * setup->rows, error);
    if (!tape) {
        return NULL;
    }
    Deck *deck = memory_new(1, sizeof *deck);
    deck->setup = *setup;
    deck->tape = tape;
    deck->waiting = memory_new(MOST_CUES, sizeof(Cue));
    deck->taken = memory_new(MOST_CUES, sizeof(Cue));
    pthread_mutex_init(&deck->lock, NULL);
    pthread_cond_init(&deck->changed, NULL);
    int status = pthread_create(&deck->thread, NULL, record, deck);
    if (status != 0) {
        error_set(error, ERROR_UNAVAILABLE, "cannot start recording: %s", strerror(status));
        free_deck(deck);
        return NULL;
    }
    return deck;
}

void deck_cue(Deck *deck, const Cue *cue) {
    pthread_mutex_lock(&deck->lock);
    while (deck->waiting_count == MOST_CUES && deck->failure.code == ERROR_NONE) {
        if (deck->setup.routing == SOUND_TO_NOWHERE) {
            pthread_cond_wait(&deck->changed, &deck->lock);
        } else {
            error_set(&deck->failure, ERROR_STORAGE, "the disk cannot keep up with the sound");
        }
    }
    if (deck->failure.code == ERROR_NONE) {
        deck->waiting[deck->waiting_count++] = *cue;
        if (deck->waiting_count == WAKING_CUES) {
            pthread_cond_broadcast(&deck->changed);
        }
    }
    pthread_mutex_unlock(&deck->lock);
}

static void end_thread(Deck *deck) {
    pthread_mutex_lock(&deck->lock);
    deck->ending = true;
    pthread_cond_broadcast(&deck->changed);
    pthread_mutex_unlock(&deck->lock);
    pthread_join(deck->thread, NULL);
}

bool deck_keep(Deck *deck, double time, Error *error) {
    end_thread(deck);
    bool kept = false;
    if (deck->tape) {
        kept = tape_keep(deck->tape, time, error);
        deck->tape = NULL;
    } else {
        *error = deck->failure;
    }
    free_deck(deck);
    return kept;
}

void deck_discard(Deck *deck) {
    if (deck) {
        end_thread(deck);
        free_deck(deck);
    }
}
