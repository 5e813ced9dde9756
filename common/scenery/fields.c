#include "common/scenery/fields.h"

#include <stdlib.h>
#include <string.h>

const char *const season_names[] = {"spring", "summer", "autumn", "winter", NULL};

static bool is_colour(const char *text) {
    return text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6 && !text[7];
}

bool field_check_colour(const Param *param, const void *field, Error *error) {
    const char *text = field;
    if (param->unit && strcmp(param->unit, COLOUR_UNIT) == 0 && *text && !is_colour(text)) {
        return fail(error, ERROR_INVALID, "'%s' must be a colour such as #4a7a32, not '%.60s'",
                    param->name, text);
    }
    return true;
}

Tint field_colour_or(const char *text, Tint otherwise) {
    if (!is_colour(text)) {
        return otherwise;
    }
    long bits = strtol(text + 1, NULL, 16);
    return (Tint){(float)(bits >> 16), (float)(bits >> 8 & 255), (float)(bits & 255)};
}

SceneryExtent extent_of_cylinder(double radius, double bottom, double top) {
    return (SceneryExtent){radius, radius, radius, top, bottom};
}

SceneryExtent extent_of_box(double half_width, double half_depth, double bottom, double top) {
    double radius = sqrt(half_width * half_width + half_depth * half_depth);
    return (SceneryExtent){half_width, half_depth, radius, top, bottom};
}
