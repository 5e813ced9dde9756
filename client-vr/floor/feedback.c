#include "client-vr/floor/feedback.h"

#include "client-vr/floor/feet.h"
#include "client-vr/floor/osc/out.h"
#include "client-vr/floor/sensing/recording.h"
#include "client-vr/world/program.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#define TILE_REPORT_SECONDS 0.02

// The work of reading the ground for each tile is done by the thread that makes it.
typedef struct {
    Lay lay;
    Footing tiles[LAYOUT_MOST_TILES];
} Survey;

// What a foot met as it landed, before its own print.
typedef struct {
    uint32_t foot;
    Footing footing;
} Landing;

struct Feedback {
    Layout layout;
    double threshold;
    Sound *sound;
    OscOut *osc;
    ForceRecorder *recorder;
    _Atomic(Survey *) offered;
    Survey *survey;
    Landing landings[FEET_MOST];
    int landing_count;
    const Footing *footings[LAYOUT_MOST_TILES]; // within one reading
    SoundGround grounds[LAYOUT_MOST_TILES];     // as the sound has them
    bool is_reported[LAYOUT_MOST_TILES];        // over OSC, as bearing a load
    double time, reported;
};

SoundSetup sound_setup_of(const Config *config) {
    return (SoundSetup){.columns = (int)config->sensing.layout.columns,
                        .rows = (int)config->sensing.layout.rows,
                        .settings = config->sound,
                        .routing = SOUND_TO_OUTPUTS,
                        .outputs = config->outputs,
                        .output_count = config->output_count,
                        .tell = say_line};
}

// The recorder comes last, so that no failure leaves an empty record in the way of the next try.
Feedback *feedback_open(const Config *config, const SoundSetup *sound, const char *record,
                        Error *error) {
    Feedback *feedback = memory_new(1, sizeof *feedback);
    feedback->layout = config->sensing.layout;
    feedback->threshold = config->sensing.steps.threshold;
    if (osc_out_open(&config->sensing.osc, &feedback->layout, &feedback->osc, error) &&
        (feedback->sound = sound_open(sound, error)) &&
        (!record || (feedback->recorder = force_recorder_open(record, &feedback->layout, error)))) {
        return feedback;
    }
    sound_discard(feedback->sound);
    osc_out_close(feedback->osc);
    free(feedback);
    return NULL;
}

static void survey_free(Survey *survey) {
    if (survey) {
        terrain_free(survey->lay.terrain);
        free(survey);
    }
}

bool feedback_close(Feedback *feedback, Error *error) {
    if (!feedback) {
        return true;
    }
    bool is_written = true;
    if (feedback->survey) {
        is_written = sound_close(feedback->sound, feedback->time, error);
    } else {
        sound_discard(feedback->sound);
    }
    is_written &= !feedback->recorder || force_recorder_close(feedback->recorder, error);
    osc_out_close(feedback->osc);
    survey_free(feedback->offered);
    survey_free(feedback->survey);
    free(feedback);
    return is_written;
}

static Footing footing_at(const Lay *lay, const Layout *layout, FloorSpot spot) {
    FloorSpot off = spot_from_centre(layout, spot);
    return lay_footing(lay, off.x, off.y);
}

void feedback_set_lay(Feedback *feedback, const Lay *lay) {
    const Layout *layout = &feedback->layout;
    Survey *survey = memory_new(1, sizeof *survey);
    survey->lay = *lay;
    survey->lay.terrain = terrain_copy(lay->terrain);
    for (int tile = 0; tile < layout_tile_count(layout); tile++) {
        survey->tiles[tile] = footing_at(lay, layout, layout_tile_centre(layout, tile));
    }
    survey_free(atomic_exchange(&feedback->offered, survey));
}

static Footing footing_of(const Feedback *feedback, const Foot *foot) {
    for (int i = 0; i < feedback->landing_count; i++) {
        if (feedback->landings[i].foot == foot->id) {
            return feedback->landings[i].footing;
        }
    }
    return footing_at(&feedback->survey->lay, &feedback->layout, foot->at);
}

static void follow_feet(Feedback *feedback, const Feet *feet) {
    Landing landings[FEET_MOST];
    for (int i = 0; i < feet->down_count; i++) {
        const Foot *foot = &feet->down[i];
        Footing footing = footing_of(feedback, foot);
        landings[i] = (Landing){foot->id, footing};
        if (foot->fresh) {
            osc_out_down(feedback->osc, foot, material_names[footing.material], footing.packing);
        }
    }
    for (int i = 0; i < feet->footfall_count; i++) {
        const Foot *foot = &feet->footfalls[i];
        Footing footing = footing_of(feedback, foot);
        osc_out_step(feedback->osc, foot, material_names[footing.material], footing.packing);
    }
    feedback->landing_count = feet->down_count;
    memcpy(feedback->landings, landings, feet->down_count * sizeof *landings);
}

// A tile that a foot presses on plays what that foot met, and any other what lies at its middle.
static void choose_footings(Feedback *feedback, const Feet *feet) {
    for (int tile = 0; tile < layout_tile_count(&feedback->layout); tile++) {
        feedback->footings[tile] = &feedback->survey->tiles[tile];
    }
    for (int i = 0; i < feet->down_count; i++) {
        int tile = layout_tile_at(&feedback->layout, feet->down[i].pressure);
        if (tile >= 0) {
            feedback->footings[tile] = &feedback->landings[i].footing;
        }
    }
}

static void play_tile(Feedback *feedback, const Sensed *sensed, int tile) {
    const Footing *footing = feedback->footings[tile];
    SoundGround *known = &feedback->grounds[tile];
    SoundGround ground = {.packing = (float)footing->packing, .water = (float)footing->water};
    memcpy(ground.weights, footing->weights, sizeof ground.weights);
    if (memcmp(ground.weights, known->weights, sizeof ground.weights) != 0 ||
        ground.packing != known->packing || ground.water != known->water) {
        *known = ground;
        sound_set_ground(feedback->sound, tile, sensed->time, known);
    }
    if (sensed->measured[tile]) {
        sound_feed(feedback->sound, tile, sensed->time, sensed->forces.corners[tile]);
    }
}

static void report_tiles(Feedback *feedback, const Forces *forces) {
    for (int tile = 0; tile < layout_tile_count(&feedback->layout); tile++) {
        const Footing *footing = feedback->footings[tile];
        double force = forces_on_tile(forces, tile);
        bool is_loaded = force >= feedback->threshold;
        if (is_loaded || feedback->is_reported[tile]) {
            osc_out_tile(feedback->osc, tile, is_loaded ? force : 0,
                         material_names[footing->material], footing->packing);
        }
        feedback->is_reported[tile] = is_loaded;
    }
}

void feedback_take(Feedback *feedback, const Sensed *sensed) {
    Survey *offered = atomic_exchange(&feedback->offered, NULL);
    if (offered) {
        survey_free(feedback->survey);
        feedback->survey = offered;
    }
    feedback->time = sensed->time;
    follow_feet(feedback, &sensed->feet);
    choose_footings(feedback, &sensed->feet);
    for (int tile = 0; tile < layout_tile_count(&feedback->layout); tile++) {
        play_tile(feedback, sensed, tile);
    }
    if (sensed->time - feedback->reported >= TILE_REPORT_SECONDS) {
        feedback->reported = sensed->time;
        report_tiles(feedback, &sensed->forces);
    }
    if (feedback->recorder) {
        force_recorder_add(feedback->recorder, sensed->time, &sensed->forces);
    }
}
