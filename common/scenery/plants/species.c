#include "common/scenery/plants/species.h"

// Each list of four is spring, summer, autumn and winter. A bare tree's winter is its twigs.
// clang-format off

static const Species oak = {
    .height = 16, .reach = 0.48f, .crown_base = 0.30f,
    .outline = {0.84f, 1, 1, 0.94f, 0.82f, 0.62f, 0.14f}, .raggedness = 0.22f,
    .trunk = {0.034f, 0.62f, 0.72f, 0.025f, {104, 88, 70}, {92, 79, 64}, 0},
    .limbs = {23, {0.18f, 0.56f}, 0.06f, 0.048f},
    .branches = {7, 0.58f, 0.22f, 0.20f, 0.6f},
    .twigs = {4, 0.30f, 0.12f, 0.20f, 0.8f},
    .leaves = {LEAF_LOBED, 1900, 0.063f, 0, 0.9f, false,
               {{{124, 160, 58}, {156, 178, 72}}, {{72, 112, 44}, {104, 138, 52}},
                {{158, 98, 38}, {186, 142, 52}}, {{104, 90, 76}, {122, 106, 88}}}},
    .fruit = {{0}, 0.004f, {150, 112, 52}},
    .flowers = {{0}, 0.007f, {208, 204, 120}},
};

static const Species poplar = {
    .height = 24, .reach = 0.115f, .crown_base = 0.11f,
    .outline = {0.55f, 0.92f, 1, 0.95f, 0.82f, 0.58f, 0.10f}, .raggedness = 0.22f,
    .trunk = {0.016f, 0.90f, 0.94f, 0.004f, {126, 118, 100}, {122, 116, 98}, 0},
    .limbs = {40, {0.06f, 0.82f}, -0.22f, 0.015f},
    .branches = {4, 0.40f, 0.50f, 1.3f, 1},
    .twigs = {3, 0.20f, 0.34f, 1.1f, 1},
    .leaves = {LEAF_HEART, 2400, 0.027f, 0.5f, 0.8f, false,
               {{{140, 170, 62}, {172, 188, 82}}, {{88, 132, 52}, {124, 158, 66}},
                {{214, 170, 42}, {232, 202, 72}}, {{128, 116, 94}, {148, 134, 108}}}},
    .fruit = {{0}, 0.003f, {228, 228, 214}},
    .flowers = {{0}, 0.005f, {164, 70, 62}},
};

static const Species pine = {
    .height = 21, .reach = 0.28f, .crown_base = 0.54f,
    .outline = {0.80f, 1, 0.96f, 0.90f, 0.76f, 0.56f, 0.15f}, .raggedness = 0.42f,
    .trunk = {0.016f, 0.94f, 0.84f, 0.024f, {100, 82, 68}, {174, 118, 78}, 0},
    .limbs = {19, {0.52f, 0.93f}, -0.10f, 0.055f},
    .branches = {7, 0.55f, 0.32f, 0.12f, 0.25f},
    .twigs = {4, 0.30f, 0.15f, 0.45f, 0.4f},
    .leaves = {LEAF_NEEDLES, 2800, 0.036f, 0.7f, 0.7f, true,
               {{{70, 108, 64}, {110, 140, 72}}, {{64, 102, 62}, {96, 128, 70}},
                {{58, 96, 60}, {98, 120, 66}}, {{54, 88, 66}, {82, 110, 84}}}},
    .fruit = {{0}, 0.004f, {112, 80, 52}},
    .flowers = {{0}, 0.005f, {214, 190, 96}},
};

static const Species birch = {
    .height = 17, .reach = 0.24f, .crown_base = 0.34f,
    .outline = {0.70f, 0.95f, 1, 0.94f, 0.82f, 0.62f, 0.14f}, .raggedness = 0.36f,
    .trunk = {0.012f, 0.93f, 0.90f, 0.016f, {236, 234, 224}, {214, 208, 196}, 560},
    .limbs = {24, {0.24f, 0.86f}, 0.16f, 0.030f},
    .branches = {5, 0.40f, 0.34f, 0.10f, 1},
    .twigs = {4, 0.30f, 0.36f, -1.7f, 1},
    .leaves = {LEAF_HEART, 2400, 0.031f, -0.7f, 0.7f, false,
               {{{150, 186, 72}, {180, 202, 96}}, {{108, 152, 58}, {144, 176, 76}},
                {{226, 178, 44}, {240, 208, 84}}, {{108, 78, 72}, {128, 96, 84}}}},
    .fruit = {{0}, 0.003f, {132, 104, 60}},
    .flowers = {{0}, 0.005f, {204, 184, 92}},
};

static const Species spruce = {
    .height = 22, .reach = 0.23f, .crown_base = 0.08f,
    .outline = {1, 0.88f, 0.71f, 0.53f, 0.35f, 0.17f, 0.01f}, .raggedness = 0.20f,
    .trunk = {0.015f, 0.96f, 0.97f, 0.002f, {96, 78, 64}, {88, 70, 54}, 0},
    .limbs = {80, {0.15f, 0.96f}, -0.13f, 0.012f},
    .branches = {6, 0.28f, 0.24f, -0.25f, 0.1f},
    .twigs = {1, 0.30f, 0.15f, -0.9f, 0.5f},
    .leaves = {LEAF_FROND, 4200, 0.040f, -0.25f, 0.45f, true,
               {{{56, 96, 58}, {98, 136, 68}}, {{50, 88, 56}, {76, 112, 64}},
                {{50, 86, 54}, {76, 108, 60}}, {{50, 82, 62}, {74, 102, 80}}}},
    .fruit = {{0}, 0.004f, {136, 92, 56}},
    .flowers = {{0}, 0.004f, {178, 62, 70}},
};

static const Species willow = {
    .height = 12, .reach = 0.52f, .crown_base = 0.52f,
    .outline = {1, 1, 0.97f, 0.90f, 0.78f, 0.58f, 0.20f}, .raggedness = 0.24f,
    .trunk = {0.040f, 0.55f, 0.62f, 0.040f, {108, 94, 74}, {112, 100, 68}, 0},
    .limbs = {20, {0.20f, 0.52f}, 0.30f, 0.035f},
    .branches = {6, 0.55f, 0.24f, 0.05f, 0.6f},
    .twigs = {3, 0.35f, 0.66f, -9, 1},
    .leaves = {LEAF_LANCE, 4000, 0.078f, -1.2f, 0.35f, false,
               {{{166, 190, 76}, {196, 206, 100}}, {{120, 156, 74}, {158, 182, 98}},
                {{176, 176, 70}, {212, 194, 84}}, {{164, 140, 74}, {186, 162, 90}}}},
    .fruit = {{0}, 0.004f, {220, 220, 200}},
    .flowers = {{0}, 0.007f, {226, 216, 116}},
};

static const Species palm = {
    .height = 12, .reach = 0.35f, .crown_base = 0.58f,
    .outline = {0.62f, 0.88f, 1, 0.98f, 0.84f, 0.60f, 0.22f}, .raggedness = 0.10f,
    .trunk = {0.017f, 0.80f, 0.32f, 0.060f, {146, 128, 102}, {132, 122, 80}, 0},
    .limbs = {26, {0.76f, 0.79f}, 0.30f, 0.004f},
    .leaves = {LEAF_LANCE, 2000, 0.070f, -0.35f, 1.6f, true,
               {{{78, 128, 48}, {126, 160, 62}}, {{72, 122, 46}, {118, 152, 58}},
                {{78, 120, 46}, {132, 150, 60}}, {{74, 114, 50}, {120, 142, 66}}}},
    .fruit = {{7, 7, 7, 7}, 0.015f, {128, 104, 48}},
    .flowers = {{0}, 0.010f, {232, 214, 130}},
};

static const Species apple = {
    .height = 5.5f, .reach = 0.52f, .crown_base = 0.38f,
    .outline = {0.78f, 0.98f, 1, 0.94f, 0.80f, 0.58f, 0.15f}, .raggedness = 0.24f,
    .trunk = {0.030f, 0.46f, 0.45f, 0.040f, {110, 92, 76}, {98, 82, 68}, 0},
    .limbs = {15, {0.24f, 0.44f}, 0.14f, 0.055f},
    .branches = {7, 0.40f, 0.32f, 0.25f, 1},
    .twigs = {4, 0.25f, 0.18f, 0.40f, 1},
    .leaves = {LEAF_OVAL, 1700, 0.062f, 0, 0.9f, false,
               {{{126, 168, 72}, {160, 188, 96}}, {{80, 126, 52}, {114, 150, 62}},
                {{122, 142, 52}, {184, 166, 58}}, {{104, 88, 78}, {122, 104, 90}}}},
    .fruit = {{0, 110, 170, 0}, 0.012f, {214, 52, 38}},
    .flowers = {{1100, 0, 0, 0}, 0.016f, {255, 240, 240}},
};

static const Species cherry = {
    .height = 8, .reach = 0.58f, .crown_base = 0.42f,
    .outline = {0.84f, 1, 0.98f, 0.90f, 0.76f, 0.54f, 0.15f}, .raggedness = 0.30f,
    .trunk = {0.026f, 0.42f, 0.40f, 0.020f, {96, 64, 56}, {82, 58, 52}, 0},
    .limbs = {16, {0.20f, 0.40f}, 0.14f, 0.040f},
    .branches = {7, 0.42f, 0.30f, 0.10f, 0.45f},
    .twigs = {4, 0.25f, 0.17f, 0.10f, 0.6f},
    .leaves = {LEAF_OVAL, 2000, 0.056f, -0.25f, 0.9f, false,
               {{{248, 176, 198}, {255, 218, 228}}, {{78, 118, 54}, {112, 140, 60}},
                {{204, 84, 44}, {228, 142, 56}}, {{100, 74, 70}, {118, 90, 82}}}},
    .fruit = {{0, 160, 0, 0}, 0.006f, {156, 22, 38}},
    .flowers = {{400, 0, 0, 0}, 0.012f, {255, 232, 238}},
};

static const Species maple = {
    .height = 15, .reach = 0.33f, .crown_base = 0.24f,
    .outline = {0.60f, 0.92f, 1, 0.94f, 0.78f, 0.52f, 0.08f}, .raggedness = 0.16f,
    .trunk = {0.021f, 0.78f, 0.86f, 0.010f, {116, 106, 94}, {104, 94, 84}, 0},
    .limbs = {28, {0.19f, 0.70f}, -0.10f, 0.030f},
    .branches = {6, 0.48f, 0.32f, 0.30f, 0.8f},
    .twigs = {4, 0.30f, 0.17f, 0.25f, 0.8f},
    .leaves = {LEAF_MAPLE, 1900, 0.046f, -0.2f, 0.9f, false,
               {{{140, 174, 60}, {176, 192, 78}}, {{76, 128, 50}, {110, 154, 56}},
                {{192, 46, 32}, {232, 114, 38}}, {{112, 96, 88}, {130, 112, 100}}}},
    .fruit = {{0}, 0.004f, {190, 150, 84}},
    .flowers = {{0}, 0.006f, {206, 210, 92}},
};

static const Species cypress = {
    .height = 14, .reach = 0.085f, .crown_base = 0.05f,
    .outline = {0.66f, 0.98f, 1, 0.88f, 0.68f, 0.40f, 0.02f}, .raggedness = 0.10f,
    .trunk = {0.014f, 0.92f, 0.95f, 0.002f, {108, 90, 74}, {92, 76, 60}, 0},
    .limbs = {64, {0.03f, 0.92f}, -0.20f, 0.010f},
    .branches = {4, 0.50f, 0.50f, 1.4f, 1},
    .twigs = {2, 0.20f, 0.36f, 1.4f, 1},
    .leaves = {LEAF_FROND, 3400, 0.036f, 1.2f, 0.6f, true,
               {{{56, 94, 48}, {88, 122, 56}}, {{48, 84, 46}, {76, 108, 52}},
                {{50, 82, 44}, {80, 106, 52}}, {{48, 78, 50}, {72, 98, 60}}}},
    .fruit = {{0}, 0.004f, {132, 116, 84}},
    .flowers = {{0}, 0.004f, {200, 176, 96}},
};

const Species species_bush = {
    .height = 1.6f, .reach = 0.68f, .crown_base = 0.12f,
    .outline = {0.86f, 1, 1, 0.92f, 0.78f, 0.56f, 0.15f}, .raggedness = 0.26f,
    .trunk = {0.030f, 0.10f, 0.30f, 0, {100, 84, 66}, {100, 84, 66}, 0},
    .limbs = {16, {0, 0.06f}, 0.06f, 0.045f},
    .branches = {5, 0.40f, 0.36f, 0.30f, 1},
    .twigs = {2, 0.25f, 0.22f, 0.30f, 1},
    .leaves = {LEAF_OVAL, 900, 0.130f, 0.1f, 0.9f, false,
               {{{122, 164, 64}, {156, 184, 82}}, {{72, 116, 50}, {106, 142, 58}},
                {{164, 78, 44}, {190, 140, 54}}, {{110, 88, 74}, {128, 104, 86}}}},
    .fruit = {{0}, 0.016f, {190, 34, 40}},
    .flowers = {{0}, 0.034f, {252, 232, 240}},
};

// clang-format on

const char *const species_names[] = {"oak",  "poplar", "pine",   "birch", "spruce",  "willow",
                                     "palm", "apple",  "cherry", "maple", "cypress", NULL};

const Species *const species_table[] = {&oak,  &poplar, &pine,   &birch, &spruce, &willow,
                                        &palm, &apple,  &cherry, &maple, &cypress};

float species_outline(const Species *species, float height) {
    float share = (height - species->crown_base) / (1 - species->crown_base);
    float place = lesser(greater(share, 0), 1) * (CROWN_STATIONS - 1);
    int below = (int)lesser(place, CROWN_STATIONS - 2);
    return blend(species->outline[below], species->outline[below + 1], place - (float)below);
}
