// The parameters that models have in common.
#pragma once

#include "common/scenery/model.h"
#include "common/scenery/vec.h"

typedef enum {
    SEASON_SPRING,
    SEASON_SUMMER,
    SEASON_AUTUMN,
    SEASON_WINTER,
    SEASONS,
} Season;

extern const char *const season_names[];

#define COLOUR_UNIT "#RRGGBB"

// These open rows, as PARAM() does. An OPTIONAL_RANGE is left to the model unless it is given.
#define SEED_FIELD(Struct)                                                                         \
    PARAM(Struct, seed, PARAM_INTEGER),                                                            \
        .max = MAX_SEED, .fallback = 1,                                                            \
        .help = "Which one of its kind, and which number from each range"
#define SEASON_FIELD(Struct)                                                                       \
    PARAM(Struct, season, PARAM_CHOICE), .choices = season_names, .fallback = SEASON_SUMMER,       \
                                         .help = "The time of year"
#define FULLNESS_FIELD(Struct)                                                                     \
    PARAM(Struct, fullness, PARAM_RANGE), .min = 0.05, .max = 4, .fallback = 1,                    \
                                          .help = "Multiplies the number of leaves"
#define COLOUR_FIELD(Struct, field) PARAM(Struct, field, PARAM_TEXT), .unit = COLOUR_UNIT
#define OPTIONAL_RANGE(Struct, field) PARAM(Struct, field, PARAM_RANGE), .fallback = NAN

static inline bool field_is_given(const double range[2]) {
    return !isnan(range[0]);
}

static inline double field_or(const double range[2], double otherwise) {
    return field_is_given(range) ? range[0] : otherwise;
}

// Passes any field that is not a colour.
bool field_check_colour(const Param *param, const void *field, Error *error);

Tint field_colour_or(const char *text, Tint otherwise);

// Of something round.
SceneryExtent extent_of_cylinder(double radius, double bottom, double top);

SceneryExtent extent_of_box(double half_width, double half_depth, double bottom, double top);
