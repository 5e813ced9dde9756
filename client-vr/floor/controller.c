#include "client-vr/floor/controller.h"

#include "client-vr/floor/feedback.h"
#include "client-vr/floor/feet.h"
#include "common/base/clock.h"
#include "common/base/memory.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#define TELEMETRY_SECONDS (1.0 / 30)

typedef struct {
    Foot foot;
    double time;
} Footfall;

// What the readings since the last update come to.
typedef struct {
    Sensed newest;
    Buffer footfalls;
} Digest;

struct Controller {
    const Config *config;
    const Layout *layout;
    Source *source;
    Feedback *feedback;
    Site *site;
    int64_t lay_version; // that the feedback has
    pthread_t thread;
    bool is_running;
    atomic_bool is_stopping, has_ended;
    pthread_mutex_t lock; // of `shared`; held only to copy
    Digest shared;
    Sensed sensed; // as of the last update
    json_t *telemetry;
    double report_due;
    Terrain *picture;
};

static Source *open_source(const Options *options, const SensingSettings *settings, Error *error) {
    if (options->replay) {
        return source_of_recording(settings, options->replay, options->is_live, error);
    }
    return options->simulates ? source_of_mouse(settings) : source_of_sensors(settings, error);
}

static Site *open_site(const Options *options, const Config *config, Error *error) {
    LiaisonOptions liaison = {.address = options->address,
                              .id = config->world.floor,
                              .shape = floor_of_layout(&config->sensing.layout),
                              .is_patient = !options->replay};
    return site_open(&liaison, config->sensing.steps.shoe, (Material)config->world.material, error);
}

static Feedback *open_feedback(const Options *options, const Config *config, Error *error) {
    SoundSetup sound = sound_setup_of(config);
    sound.wav = options->wav;
    if (options->simulates) {
        sound.routing = SOUND_TO_STEREO;
    } else if (options->replay && !options->is_live) {
        sound.routing = SOUND_TO_NOWHERE;
    }
    return feedback_open(config, &sound, options->record, error);
}

Controller *controller_open(const Options *options, const Config *config, Error *error) {
    Controller *controller = memory_new(1, sizeof *controller);
    controller->config = config;
    controller->layout = &config->sensing.layout;
    controller->lay_version = -1;
    pthread_mutex_init(&controller->lock, NULL);
    if ((controller->source = open_source(options, &config->sensing, error)) &&
        (controller->site = open_site(options, config, error)) &&
        (controller->feedback = open_feedback(options, config, error))) {
        return controller;
    }
    controller_close(controller, error);
    return NULL;
}

static void join(Controller *controller) {
    controller->is_stopping = true;
    if (controller->is_running) {
        pthread_join(controller->thread, NULL);
        controller->is_running = false;
    }
}

bool controller_close(Controller *controller, Error *error) {
    if (!controller) {
        return true;
    }
    join(controller);
    bool is_written = feedback_close(controller->feedback, error);
    source_close(controller->source);
    site_close(controller->site);
    buffer_free(&controller->shared.footfalls);
    json_decref(controller->telemetry);
    terrain_free(controller->picture);
    pthread_mutex_destroy(&controller->lock);
    free(controller);
    return is_written;
}

static void note_footfall(Digest *digest, const Foot *foot) {
    buffer_append(&digest->footfalls, &(Footfall){*foot, digest->newest.time}, sizeof(Footfall));
}

// NULL after the last.
static const Sensed *read_once(Controller *controller) {
    const Sensed *sensed = source_next(controller->source);
    if (sensed) {
        feedback_take(controller->feedback, sensed);
        pthread_mutex_lock(&controller->lock);
        controller->shared.newest = *sensed;
        for (int i = 0; i < sensed->feet.footfall_count; i++) {
            note_footfall(&controller->shared, &sensed->feet.footfalls[i]);
        }
        pthread_mutex_unlock(&controller->lock);
    }
    return sensed;
}

static void *read_all(void *context) {
    Controller *controller = context;
    while (!controller->is_stopping && read_once(controller)) {
    }
    controller->has_ended = true;
    return NULL;
}

bool controller_start(Controller *controller, Error *error) {
    if (!controller_update(controller, error)) {
        return false;
    }
    controller->is_running = pthread_create(&controller->thread, NULL, read_all, controller) == 0;
    return controller->is_running ||
           fail(error, ERROR_INTERNAL, "cannot start a thread for the sensors");
}

bool controller_read_on(Controller *controller) {
    const Sensed *sensed;
    do {
        sensed = read_once(controller);
    } while (sensed && sensed->feet.footfall_count == 0 &&
             sensed->time < controller->sensed.time + 1);
    return sensed != NULL;
}

bool controller_has_ended(const Controller *controller) {
    return controller->has_ended;
}

void controller_stop(Controller *controller) {
    join(controller);
    Digest *digest = &controller->shared;
    const Feet *feet = &digest->newest.feet;
    for (int i = 0; i < feet->down_count; i++) {
        if (!feet->down[i].reported) {
            note_footfall(digest, &feet->down[i]);
        }
    }
    digest->newest = (Sensed){.time = INFINITY};
}

static void take_readings(Controller *controller) {
    pthread_mutex_lock(&controller->lock);
    controller->sensed = controller->shared.newest;
    Buffer taken = controller->shared.footfalls;
    controller->shared.footfalls = (Buffer){0};
    pthread_mutex_unlock(&controller->lock);
    const Footfall *footfalls = (const Footfall *)taken.bytes;
    for (size_t i = 0; i < taken.size / sizeof *footfalls; i++) {
        Print print = print_of_foot(controller->layout, &footfalls[i].foot);
        site_tread(controller->site, &print, footfalls[i].time);
    }
    buffer_free(&taken);
}

static void report(Controller *controller) {
    double now = steady_seconds();
    if (now < controller->report_due || !site_liaison(controller->site)->is_ready) {
        return;
    }
    const Sensed *sensed = &controller->sensed;
    json_t *telemetry = telemetry_of(controller->config->world.floor, controller->layout,
                                     &sensed->forces, &sensed->feet);
    // It keeps its pace, whatever that of the updates.
    controller->report_due =
        fmax(controller->report_due, now - TELEMETRY_SECONDS / 2) + TELEMETRY_SECONDS;
    if (!json_equal(telemetry, controller->telemetry)) {
        site_report(controller->site, json_deep_copy(telemetry));
    }
    json_decref(controller->telemetry);
    controller->telemetry = telemetry;
}

bool controller_update(Controller *controller, Error *error) {
    take_readings(controller);
    if (!site_update(controller->site, controller->sensed.time, error)) {
        return false;
    }
    if (controller->lay_version != site_version(controller->site)) {
        controller->lay_version = site_version(controller->site);
        Lay lay = site_lay(controller->site);
        feedback_set_lay(controller->feedback, &lay);
    }
    report(controller);
    return true;
}

Lay controller_picture(Controller *controller) {
    Lay lay = site_lay(controller->site);
    terrain_free(controller->picture);
    controller->picture = terrain_copy(lay.terrain);
    const Feet *feet = &controller->sensed.feet;
    for (int i = 0; i < feet->down_count; i++) {
        if (!feet->down[i].reported) {
            Print print = print_of_foot(controller->layout, &feet->down[i]);
            print_apply(&print, &lay.floor, &controller->picture);
        }
    }
    lay.terrain = controller->picture;
    return lay;
}

const Site *controller_site(const Controller *controller) {
    return controller->site;
}

Source *controller_source(const Controller *controller) {
    return controller->source;
}
