// One plant of a crop, which a patch repeats.
#pragma once

#include "common/scenery/fields.h"

typedef enum {
    HEAD_EAR,
    HEAD_DISC,
    HEAD_BALL,
} CropHead;

// Lengths are shares of the plant's height, but for the first three.
typedef struct {
    float height, row_spacing, plant_spacing; // metres
    float girth;                              // how far a row hides the ground to each side
    float showiness; // the share of a row's colour that comes from its heads
    struct {
        int count;
        float spread, width;
    } stems;
    struct {
        CropHead form;
        float length, width;
    } heads; // one on each stem
    struct {
        int count;
        float from, to; // the heights at which they start
        float length, width;
        float rise;
        float trained; // how far they are led along the row, on posts
    } blades;
    struct {
        float growth; // the share of its height; 0 if the ground is bare
        Tint leaves;
        Tint heads; // black if it has none
    } seasons[SEASONS];
} CropKind;

extern const char *const crop_names[];
extern const CropKind crop_kinds[]; // in the same order

// At most 1 high, and within crop_plant_reach() of the upright.
SceneryShape crop_plant(const CropKind *kind, Tint leaves, Tint heads, SceneryLevel level,
                        uint64_t seed);

float crop_plant_reach(const CropKind *kind);
