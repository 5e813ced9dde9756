// A patchwork of fields round a village.
#pragma once

#include "common/layout/site.h"

typedef struct {
    const Area *area; // which no field may leave
    Point centre;
    int fields; // if there is room
    int season;
    uint64_t seed;
} Farmland;

// Each field is a group. Pastures are kept open for the rest of the site's work.
void farmland_lay_out(Site *site, Farmland farmland);
