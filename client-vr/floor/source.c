#include "client-vr/floor/source.h"

#include "client-vr/floor/sensing/recording.h"
#include "client-vr/world/program.h"
#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"

#include <math.h>
#include <pthread.h>

// Seconds between readings.
#define LONGEST_TICK 0.004
#define SHORTEST_TICK 0.001

struct Source {
    Sensing *sensing; // or else all that follows
    Layout layout;
    Steps *steps;
    Sensed sensed;
    bool is_paced;
    bool has_started, has_ended;
    double started;
    Recording recording;  // or else the stroll
    pthread_mutex_t lock; // of the stroll and its time
    Stroll stroll;
    double stroll_time;
};

static Source *source_new(const SensingSettings *settings, bool is_paced) {
    Source *source = memory_new(1, sizeof *source);
    source->layout = settings->layout;
    source->steps = steps_new(&settings->layout, &settings->steps);
    source->is_paced = is_paced;
    source->sensed.live = true;
    for (int tile = 0; tile < layout_tile_count(&source->layout); tile++) {
        source->sensed.measured[tile] = true;
    }
    pthread_mutex_init(&source->lock, NULL);
    return source;
}

Source *source_of_sensors(const SensingSettings *settings, Error *error) {
    Source *source = source_new(settings, true);
    source->sensing = sensing_open(settings, say_line, NULL, error);
    if (!source->sensing) {
        source_close(source);
        return NULL;
    }
    return source;
}

Source *source_of_recording(const SensingSettings *settings, const char *path, bool is_paced,
                            Error *error) {
    Recording recording;
    if (!recording_load(path, &settings->layout, &recording, error)) {
        return NULL;
    }
    Source *source = source_new(settings, is_paced);
    source->recording = recording;
    return source;
}

Source *source_of_mouse(const SensingSettings *settings) {
    return source_new(settings, true);
}

void source_close(Source *source) {
    if (!source) {
        return;
    }
    if (source->sensing) {
        sensing_close(source->sensing);
    }
    recording_free(&source->recording);
    steps_free(source->steps);
    pthread_mutex_destroy(&source->lock);
    free(source);
}

// A row is played at its own time, unless rows come thicker than readings may.
static double next_time(const Source *source) {
    const Recording *recording = &source->recording;
    double time = source->sensed.time;
    double row =
        recording->played < recording->count ? recording->rows[recording->played].time : INFINITY;
    return clamp(row, time + SHORTEST_TICK, time + LONGEST_TICK + SHORTEST_TICK / 2);
}

static void advance(Source *source) {
    if (!source->has_started) {
        source->has_started = true;
        source->started = steady_seconds();
        return;
    }
    source->sensed.time = next_time(source);
    if (source->is_paced) {
        pause_seconds(source->started + source->sensed.time - steady_seconds());
    }
}

// After its last row, every foot lifts.
static void play(Source *source) {
    source->has_ended = source->recording.played == source->recording.count;
    if (source->has_ended) {
        source->sensed.forces = (Forces){0};
    } else {
        recording_play(&source->recording, source->sensed.time, &source->sensed.forces);
    }
}

const Sensed *source_next(Source *source) {
    if (source->sensing) {
        return sensing_wait(source->sensing);
    }
    if (source->has_ended) {
        return NULL;
    }
    advance(source);
    Sensed *sensed = &source->sensed;
    Markers markers;
    bool is_mouse = !source->recording.rows;
    if (is_mouse) {
        pthread_mutex_lock(&source->lock);
        source->stroll_time = sensed->time;
        stroll_sense(&source->stroll, &source->layout, sensed->time, &sensed->forces, &markers);
        pthread_mutex_unlock(&source->lock);
    } else {
        play(source);
    }
    sensed->feet =
        *steps_update(source->steps, sensed->time, &sensed->forces, is_mouse ? &markers : NULL);
    return sensed;
}

void source_point(Source *source, FloorSpot at, StrollPress press) {
    pthread_mutex_lock(&source->lock);
    stroll_point(&source->stroll, at, press, source->stroll_time);
    pthread_mutex_unlock(&source->lock);
}
