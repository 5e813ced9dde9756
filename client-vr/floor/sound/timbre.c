#include "client-vr/floor/sound/timbre.h"

static const Timbre fresh[TIMBRE_COUNT] = {
    // Stalks brush the shoe, over soft turf.
    [MATERIAL_GRASS] = {.seconds = 0.07f,
                        .lift = 0.35f,
                        .rate = 1500,
                        .power = 1.4f,
                        .spread = 100,
                        .slip = {25, 0.4f},
                        .burst_seconds = 0.002f,
                        .bands = {{110, 1.2f, 0.2f}, {1800, 0.7f, 0.08f}, {6500, 1.0f, 0.24f}},
                        .ring = {0.05f, 3000, 9000, 4, 0, 0.3f},
                        .thud = {62, 0.028f, 0.34f}},
    // The heel clacks, and a little grit is ground.
    [MATERIAL_ROCK] = {.seconds = 0.004f,
                       .lift = 0.01f,
                       .firmness = 0.96f,
                       .rate = 500,
                       .power = 1,
                       .spread = 20,
                       .burst_seconds = 0.0025f,
                       .bands = {{260, 2, 0.15f}, {1100, 1.5f, 0.2f}, {3200, 1.0f, 0.1f}},
                       .ring = {1, 700, 2200, 7, 0, 0.17f},
                       .thud = {165, 0.012f, 0.26f}},
    // Too many grains to hear one: a soft hiss.
    [MATERIAL_SAND] = {.seconds = 0.085f,
                       .lift = 0.3f,
                       .rate = 6000,
                       .power = 1.5f,
                       .spread = 10,
                       .slip = {40, 0.15f},
                       .burst_seconds = 0.004f,
                       .bands = {{90, 1.0f, 0.25f}, {900, 0.6f, 0.16f}, {2600, 0.7f, 0.24f}},
                       .thud = {54, 0.035f, 0.22f}},
    // Crystals break in avalanches, which creak.
    [MATERIAL_SNOW] = {.seconds = 0.11f,
                       .lift = 0.1f,
                       .rate = 900,
                       .power = 1.3f,
                       .spread = 100,
                       .slip = {55, 0.9f},
                       .burst_seconds = 0.0015f,
                       .bands = {{150, 1.5f, 0.38f}, {650, 1.3f, 0.4f}, {1900, 1.2f, 0.19f}},
                       .ring = {0.4f, 450, 1500, 3, 0, 0.35f},
                       .thud = {80, 0.025f, 0.23f}},
    // Pockets of air squelch out, and suck at the foot as it leaves.
    [MATERIAL_MUD] = {.seconds = 0.09f,
                      .lift = 0.8f,
                      .rate = 160,
                      .power = 1.2f,
                      .spread = 40,
                      .slip = {14, 0.6f},
                      .burst_seconds = 0.006f,
                      .bands = {{80, 1.5f, 0.3f}, {380, 2, 0.17f}, {2300, 2, 0.07f}},
                      .ring = {0.7f, 220, 1100, 6, 0.22f, 0.3f},
                      .thud = {52, 0.045f, 0.33f}},
    // Stones knock together, each with its own pitch.
    [MATERIAL_GRAVEL] = {.seconds = 0.075f,
                         .lift = 0.3f,
                         .rate = 650,
                         .power = 1.15f,
                         .spread = 300,
                         .slip = {30, 0.5f},
                         .burst_seconds = 0.0009f,
                         .bands = {{190, 1.2f, 0.26f}, {1700, 0.9f, 0.23f}, {5000, 0.9f, 0.29f}},
                         .ring = {1, 1600, 8000, 12, 0, 0.33f},
                         .thud = {105, 0.018f, 0.2f}},
    // A dull thump, and a few crumbs.
    [MATERIAL_DIRT] = {.seconds = 0.03f,
                       .lift = 0.15f,
                       .firmness = 0.6f,
                       .rate = 900,
                       .power = 1.4f,
                       .spread = 100,
                       .slip = {45, 0.3f},
                       .burst_seconds = 0.0015f,
                       .bands = {{170, 1.2f, 0.22f}, {480, 0.9f, 0.24f}, {2400, 0.8f, 0.08f}},
                       .ring = {0.1f, 1200, 3500, 4, 0, 0.15f},
                       .thud = {98, 0.02f, 0.3f}},
    // Soil under dry leaves and twigs.
    [MATERIAL_NATURAL] = {.seconds = 0.055f,
                          .lift = 0.2f,
                          .rate = 280,
                          .power = 1.25f,
                          .spread = 300,
                          .slip = {20, 0.5f},
                          .burst_seconds = 0.002f,
                          .bands = {{130, 1.2f, 0.22f}, {1000, 1.0f, 0.1f}, {3300, 1.3f, 0.22f}},
                          .ring = {0.3f, 900, 3200, 4, 0, 0.25f},
                          .thud = {74, 0.024f, 0.3f}},
    // Spray, and bubbles whose pitch rises as they near the surface.
    [TIMBRE_WATER] = {.seconds = 0.13f,
                      .lift = 0.6f,
                      .rate = 330,
                      .power = 1.3f,
                      .spread = 60,
                      .slip = {9, 0.4f},
                      .burst_seconds = 0.008f,
                      .bands = {{100, 1.2f, 0.25f}, {1200, 0.8f, 0.17f}, {4500, 0.8f, 0.18f}},
                      .ring = {0.6f, 500, 3000, 16, 0.1f, 0.42f},
                      .thud = {66, 0.04f, 0.18f}},
};

// How much packing changes each kind. Stones and water do not pack.
static const float packs[TIMBRE_COUNT] = {
    [MATERIAL_SNOW] = 1,    [MATERIAL_MUD] = 0.6f,     [MATERIAL_GRASS] = 0.5f,
    [MATERIAL_SAND] = 0.3f, [MATERIAL_NATURAL] = 0.5f, [MATERIAL_DIRT] = 0.3f,
};

// Packed ground has less left to break: it is done sooner, and more of the step goes into the thud.
Timbre timbre_of(int kind, float packing) {
    Timbre timbre = fresh[kind];
    float packed = packing * packs[kind];
    timbre.seconds *= 1 - 0.8f * packed;
    timbre.firmness += 0.5f * packed * (1 - timbre.firmness);
    timbre.lift *= 1 - 0.8f * packed;
    timbre.bands[0].gain *= 1 - 0.4f * packed;
    for (int band = 1; band < TIMBRE_BANDS; band++) {
        timbre.bands[band].hertz *= 1 - 0.4f * packed;
        timbre.bands[band].gain *= 1 - (0.4f + 0.15f * (float)band) * packed;
    }
    timbre.ring.lowest *= 1 - 0.35f * packed;
    timbre.ring.highest *= 1 - 0.45f * packed;
    timbre.ring.gain *= 1 - 0.6f * packed;
    timbre.thud.gain *= 1 + 0.3f * packed;
    return timbre;
}
