#include "client-vr/floor/sound/footwork.h"

#include "client-vr/floor/sound/dsp.h"

#define BODY_WEIGHT 700.0f   // newtons
#define CREEP_SECONDS 0.15f  // slower changes than this are followed in silence
#define RECENT_SECONDS 0.04f // longer than the gaps between readings
#define SUDDEN_NEWTONS 400.0f
#define CONTACT_NEWTONS 120.0f
#define WEIGHT_SLACK 0.04f // of the weight, since a sensor's noise grows with its load
#define LEAN_SLACK 0.1f
#define ROLL_SHARE 0.3f // what a newton that crosses the tile does, beside one that lands

// Drags `*settled` after `force` on a slack rope, and returns how far that moved it.
static float drag(float *settled, float force, float slack) {
    float gap = force - *settled;
    float moved = gap > slack ? gap - slack : gap < -slack ? gap + slack : 0;
    *settled = flushed(*settled + moved + (gap - moved) * (BLOCK_SECONDS / CREEP_SECONDS));
    return moved;
}

Work footwork_follow(Footwork *footwork, const float corners[4], float threshold) {
    float weight = corners[0] + corners[1] + corners[2] + corners[3];
    float eastward = corners[1] + corners[3] - corners[0] - corners[2];
    float southward = corners[2] + corners[3] - corners[0] - corners[1];
    float change = drag(&footwork->weight, weight, threshold + WEIGHT_SLACK * weight);
    float slack = 2 * threshold + LEAN_SLACK * weight;
    float lean = fabsf(drag(&footwork->eastward, eastward, slack)) +
                 fabsf(drag(&footwork->southward, southward, slack));
    float rise = change > 0 ? change : 0;
    footwork->recent = flushed(footwork->recent * (1 - BLOCK_SECONDS / RECENT_SECONDS) + rise);
    if (change == 0 && lean == 0) {
        return (Work){0};
    }

    // A foot that lands or leaves off centre leans the tile too, and that is no roll.
    float roll = lean > 2 * fabsf(change) ? lean - 2 * fabsf(change) : 0;
    // Work is force times distance, and the ground sinks in proportion to the force.
    float load = 0.4f + 1.2f * (footwork->weight - change / 2) / BODY_WEIGHT;
    float per_newton = load / BODY_WEIGHT;
    float suddenness = footwork->recent / (footwork->recent + SUDDEN_NEWTONS);
    // The heel's first touch counts for most.
    float borne = (footwork->weight - change) / CONTACT_NEWTONS;
    float contact = 1 / (1 + borne * borne);
    return (Work){
        .press = (rise * (0.6f + suddenness) + roll * ROLL_SHARE) * per_newton,
        .strike =
            rise * suddenness * ((0.5f + 3 * suddenness) * per_newton + 9 * contact / BODY_WEIGHT),
        .lift = (rise - change) * per_newton,
    };
}
