// Heights as floats, for erosion to wear down in small amounts. A void is NAN.
#pragma once

#include "common/base/rect.h"

enum {
    // The ground is carried on for this many samples beyond its edges and into its voids, so that
    // water runs off there as it would had the ground gone on.
    RELIEF_APRON = 4,
    // Beyond the apron all is void, for as far as anything looks.
    RELIEF_BORDER = RELIEF_APRON + 4,
};

typedef struct {
    int width, height;
    Rect padded; // what `heights` holds, row by row: the samples from (0, 0), and the border
    float *heights;
} Relief;

// All void.
Relief relief_new(int width, int height);
Relief relief_copy(const Relief *relief);
void relief_free(Relief *relief);

static inline float *relief_at(const Relief *relief, int x, int y) {
    return relief->heights + rect_index(relief->padded, x, y);
}

// Once, when the ground has been filled in.
void relief_add_apron(const Relief *relief);

// Evens out what lies above `bedrock`, and by the share `creep` all the rest.
void relief_spread_silt(const Relief *relief, const Relief *bedrock, float creep);

// Every other sample of the smoothed ground, with an apron.
Relief relief_halved(const Relief *relief);

// Leaves the difference, which is 0 at voids.
void relief_subtract(const Relief *relief, const Relief *other);

// Adds a halved relief with no voids, smoothly enlarged.
void relief_add_doubled(const Relief *relief, const Relief *half);
