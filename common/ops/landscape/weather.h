// Wears a relief down with showers of rain. They fall first on coarser copies of it, where they cut
// valleys, and last on the relief itself, where they cut the gullies that feed those.
#pragma once

#include "common/ops/landscape/rain.h"

typedef struct {
    Rain rain;       // at the finest scale
    int showers;     // at each scale
    double coarsest; // how many samples one of the coarsest copy may stand for, across
} Weather;

// Leaves the relief half done if it is cancelled.
bool weather_wear(const Weather *weather, const Relief *relief, Progress *progress, Error *error);
