// The layouts that a landscape is made of, and their arguments.
#pragma once

#include "common/layout/layout.h"

typedef struct {
    Area area;
    char species[PARAM_TEXT_SIZE];
    int season;
    double density, spacing, scale;
    double clearings, clearing_size, edge, undergrowth;
    double max_slope, min_height, max_height;
    int64_t variants;
    int64_t seed;
} Forest;

typedef enum {
    FIELD_WHEAT,
    FIELD_MAIZE,
    FIELD_SUNFLOWER,
    FIELD_CABBAGE,
    FIELD_VINE,
    FIELD_LAVENDER,
    FIELD_PASTURE,
} FieldCrop;

typedef struct {
    Area area;
    int crop;
    int season;
    double heading, hedge, max_slope;
    int64_t seed;
} Field;

typedef struct {
    double at[2];
    double radius; // NAN: as the houses need
    int64_t houses;
    int landmark;
    int season;
    double gardens, max_slope;
    int64_t seed;
} Village;

// How far a village reaches from its centre.
double village_radius(const Village *village);

typedef struct {
    Points line;
    double height, width, ruggedness;
    int64_t seed;
} MountainRange;

extern const Layout layout_forest, layout_field, layout_village, layout_range, layout_landscape;
