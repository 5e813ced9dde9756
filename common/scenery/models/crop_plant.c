#include "common/scenery/models/crop_plant.h"

#include "common/scenery/builder.h"

#define SEEDS ((Tint){74, 48, 26})
#define VINE_WOOD ((Tint){96, 76, 58})

const char *const crop_names[] = {"wheat", "maize",    "sunflower", "cabbage",
                                  "vine",  "lavender", NULL};

// clang-format off
const CropKind crop_kinds[] = {
    {1.0f, 0.27f, 0.2f, 0.6f, 0.8f, {7, 0.22f, 0.014f}, {HEAD_EAR, 0.20f, 0.045f},
     {4, 0.1f, 0.5f, 0.34f, 0.035f, 1.6f, 0},
     {{0.65f, {108, 164, 62}, {132, 180, 76}}, {1, {204, 176, 92}, {232, 198, 112}},
      {0.32f, {208, 184, 120}, {0, 0, 0}}, {0, {0, 0, 0}, {0, 0, 0}}}},
    {2.4f, 0.8f, 0.33f, 0.16f, 0.05f, {1, 0.03f, 0.018f}, {HEAD_EAR, 0.14f, 0.022f},
     {10, 0.12f, 0.74f, 0.32f, 0.050f, 1.3f, 0},
     {{0.42f, {112, 168, 64}, {0, 0, 0}}, {1, {88, 142, 56}, {210, 192, 116}},
      {1, {198, 172, 104}, {170, 134, 80}}, {0, {0, 0, 0}, {0, 0, 0}}}},
    {1.9f, 0.67f, 0.45f, 0.17f, 0.45f, {1, 0.04f, 0.018f}, {HEAD_DISC, 0.11f, 0},
     {10, 0.2f, 0.78f, 0.22f, 0.13f, 0.6f, 0},
     {{0.45f, {108, 160, 64}, {0, 0, 0}}, {1, {84, 132, 52}, {255, 206, 36}},
      {0.95f, {136, 118, 62}, {132, 96, 48}}, {0, {0, 0, 0}, {0, 0, 0}}}},
    {0.4f, 0.67f, 0.57f, 0.55f, 0.3f, {1, 0, 0}, {HEAD_BALL, 0.40f, 0},
     {11, 0.02f, 0.2f, 0.80f, 0.62f, 1.3f, 0},
     {{0.55f, {112, 164, 100}, {0, 0, 0}}, {1, {92, 144, 108}, {170, 204, 136}},
      {1, {94, 138, 108}, {176, 202, 140}}, {0, {0, 0, 0}, {0, 0, 0}}}},
    {1.8f, 2, 0.8f, 0.2f, 0.0f, {5, 0.36f, 0.03f}, {HEAD_BALL, 0, 0},
     {130, 0.36f, 0.93f, 0.14f, 0.12f, 0.3f, 0.3f},
     {{0.8f, {140, 180, 72}, {0, 0, 0}}, {1, {92, 140, 54}, {0, 0, 0}},
      {1, {196, 132, 48}, {0, 0, 0}}, {1, {0, 0, 0}, {0, 0, 0}}}},
    {0.7f, 1.33f, 0.45f, 0.6f, 0.85f, {64, 0.80f, 0.03f}, {HEAD_EAR, 0.30f, 0.085f},
     {20, 0, 0.3f, 0.55f, 0.14f, 1.2f, 0},
     {{0.7f, {124, 152, 108}, {140, 166, 122}}, {1, {112, 138, 104}, {146, 112, 208}},
      {0.85f, {122, 138, 112}, {142, 132, 148}}, {0.7f, {124, 134, 120}, {136, 142, 132}}}},
};
// clang-format on

typedef struct {
    const CropKind *kind;
    SceneryLevel level;
    uint64_t random;
    Builder builder;
} Sprout;

float crop_plant_reach(const CropKind *kind) {
    return greater(kind->stems.spread + kind->heads.length,
                   kind->blades.trained + kind->blades.length + kind->blades.width / 4);
}

// Darker towards the ground, where the neighbours shade it.
static int add_vertex(Sprout *sprout, Vec at, Tint tint) {
    return builder_vertex(&sprout->builder, at, VEC_UP, vec_scale(tint, blend(0.58f, 1, at.y)));
}

// Pointed at both ends, and widest about `middle`.
static void add_kite(Sprout *sprout, Vec from, Vec middle, Vec to, Vec half_width, Tint tint) {
    int first = add_vertex(sprout, from, vec_scale(tint, 0.9f));
    add_vertex(sprout, vec_add(middle, half_width), tint);
    add_vertex(sprout, vec_sub(middle, half_width), vec_scale(tint, 0.9f));
    add_vertex(sprout, to, vec_scale(tint, 1.08f));
    builder_triangle(&sprout->builder, first, first + 1, first + 2);
    builder_triangle(&sprout->builder, first + 2, first + 1, first + 3);
}

static void add_ball(Sprout *sprout, float radius, Tint tint) {
    Ring rings[] = {{{0, 0.1f, 0}, 0.7f * radius, vec_scale(tint, 0.5f)},
                    {{0, 0.1f + radius, 0}, radius, vec_scale(tint, 0.75f)},
                    {{0, 0.1f + 1.7f * radius, 0}, 0.65f * radius, vec_scale(tint, 0.95f)},
                    {{0, 0.1f + 1.95f * radius, 0}, 0, tint}};
    bool is_coarse = sprout->level == SCENERY_COARSE;
    builder_tube(&sprout->builder, rings + is_coarse * 2, 4 - is_coarse * 2, is_coarse ? 4 : 7);
}

static void add_head(Sprout *sprout, Vec tip, Vec half_width, Tint tint) {
    float length = sprout->kind->heads.length;
    Vec neck = vec_step(tip, vec_unit(tip), -length);
    if (sprout->kind->heads.form == HEAD_EAR) {
        add_kite(sprout, neck, vec_blend(neck, tip, 0.4f), tip, half_width, tint);
    } else if (sprout->kind->heads.form == HEAD_DISC) {
        Vec facing = vec_unit((Vec){0, 0.6f, 1});
        Ring petals = {vec_step(neck, facing, 0.02f), 0.85f * length, tint};
        bool is_full = sprout->level == SCENERY_FULL;
        builder_disc(&sprout->builder, petals, facing, is_full ? 10 : 4,
                     vec_blend(tint, SEEDS, is_full ? 0.3f : 0.6f));
        if (is_full) {
            Ring seeds = {vec_step(neck, facing, 0.026f), 0.45f * length, SEEDS};
            builder_disc(&sprout->builder, seeds, facing, 7, SEEDS);
        }
    } else if (length > 0) {
        add_ball(sprout, length, tint);
    }
}

// A coarser level has fewer parts, and wider.
static int thinned(const Sprout *sprout, int count, float *widening) {
    static const float kept[SCENERY_LEVELS] = {1, 0.4f, 0.14f};
    int left = (int)ceilf(kept[sprout->level] * (float)count);
    *widening = (float)count / (float)left;
    return left;
}

static void add_stems(Sprout *sprout, Tint tint, Tint heads) {
    const CropKind *kind = sprout->kind;
    float widening;
    int count = thinned(sprout, kind->stems.count, &widening);
    widening = lesser(widening, 3);
    Vec heading = random_heading(&sprout->random);
    for (int i = 0; i < count; i++) {
        heading = vec_turn(heading, GOLDEN_TURN);
        float out = kind->stems.spread * sqrtf(((float)i + 0.5f) / (float)count);
        float length = random_between(&sprout->random, 0.86f, 1);
        Vec tip = vec_scale(vec_step((Vec){0, sqrtf(1 - out * out), 0}, heading, out), length);
        tip.z *= kind->blades.trained > 0 ? 0.1f : 1;
        Vec side = vec_scale(vec_turn(heading, (Vec){0.5f, 0, 0.866f}), widening / 2);
        Vec top = vec_scale(tip, 1 - kind->heads.length / 2);
        if (kind->stems.width > 0) {
            add_kite(sprout, (Vec){0, -0.1f, 0}, vec_scale(top, 0.3f), top,
                     vec_scale(side, 1.4f * kind->stems.width), tint);
        }
        if (heads.x > 0) {
            add_head(sprout, tip, vec_scale(side, kind->heads.width),
                     vec_scale(heads, blend(0.3f, 1.05f, length)));
        }
    }
}

static void add_blades(Sprout *sprout, Tint tint) {
    const CropKind *kind = sprout->kind;
    float widening;
    int count = thinned(sprout, kind->blades.count, &widening);
    float width = lesser(kind->blades.width * widening, 1.3f * kind->blades.length);
    Vec heading = random_heading(&sprout->random);
    for (int i = 0; i < count; i++) {
        heading = vec_turn(heading, GOLDEN_TURN);
        Vec chance = random_vec(&sprout->random);
        float y = blend(kind->blades.from, kind->blades.to, ((float)i + 0.5f) / (float)count);
        Vec from = {kind->blades.trained * chance.x, y, 0};
        Vec rising = vec_unit(vec_step(heading, VEC_UP, kind->blades.rise + 0.3f * chance.y));
        Vec middle = vec_step(from, rising, 0.6f * kind->blades.length);
        Vec drooping = vec_unit(vec_step(heading, VEC_UP, kind->blades.rise - 1.4f));
        Vec side = vec_unit((Vec){-heading.z, 0.7f * chance.z, heading.x});
        add_kite(sprout, from, middle, vec_step(middle, drooping, 0.4f * kind->blades.length),
                 vec_scale(side, width / 2), vec_scale(tint, 1 + 0.14f * chance.y));
    }
}

SceneryShape crop_plant(const CropKind *kind, Tint leaves, Tint heads, SceneryLevel level,
                        uint64_t seed) {
    Sprout sprout = {.kind = kind, .level = level, .random = seed};
    add_stems(&sprout, kind->blades.trained > 0 ? VINE_WOOD : leaves, heads);
    if (leaves.x > 0) {
        add_blades(&sprout, leaves);
    }
    // The widened parts of a coarse level may have strayed.
    SceneryShape plant = sprout.builder.shape;
    shape_confine(&plant, extent_of_cylinder(crop_plant_reach(kind), -0.1, 1));
    return plant;
}
