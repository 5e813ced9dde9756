#include "common/ops/landscape/presets.h"

#include <math.h>

const char *const preset_names[] = {"island", "mountains",   "hills", "canyon",
                                    "dunes",  "archipelago", "floor", NULL};

// The water is at 0 in each landscape.
// clang-format off
const Preset presets[] = {
    {.summary = "A mountainous island in open sea",
     .erosion = 0.8,
     .shape = {.seed = 1, .octaves = 10, .wavelength = 0.38, .min = -0.028, .max = 0.12,
               .persistence = 0.44, .ridged = 0.6, .island = 1, .meander = 0.9, .plains = 0.3,
               .canyons = 0.6, .lacunarity = 2.03}},
    {.summary = "Sharp ridges above wide valleys",
     .erosion = 1,
     .shape = {.seed = 1, .octaves = 10, .wavelength = 0.6, .min = -0.013, .max = 0.15,
               .persistence = 0.44, .ridged = 0.55, .meander = 0.7, .plains = 0.2, .canyons = 0.7,
               .lacunarity = 2.03}},
    {.summary = "Rolling country with a few lakes",
     .erosion = 0.4,
     .shape = {.seed = 1, .octaves = 8, .wavelength = 0.36, .min = -0.005, .max = 0.055,
               .persistence = 0.4, .meander = 0.7, .plains = 0.3, .canyons = 0.45,
               .lacunarity = 2.03}},
    {.summary = "A river deep in a plateau of stepped cliffs and mesas",
     .erosion = 0.2,
     .shape = {.seed = 1, .octaves = 10, .wavelength = 0.6, .min = -0.004, .max = 0.08,
               .persistence = 0.36, .meander = 0.85, .canyons = 1, .terraces = 6,
               .lacunarity = 2.03}},
    {.summary = "A sea of sand",
     .is_sandy = true,
     .shape = {.seed = 1, .octaves = 4, .wavelength = 0.25, .min = 0.001, .max = 0.022,
               .persistence = 0.25, .meander = 0.4, .dunes = 1, .lacunarity = 2.03}},
    {.summary = "Islands large and small, with sounds between them",
     .erosion = 0.5,
     .shape = {.seed = 1, .octaves = 10, .wavelength = 0.24, .min = -0.016, .max = 0.055,
               .persistence = 0.45, .ridged = 0.15, .island = 0.3, .meander = 0.8, .plains = 0.8,
               .canyons = 0.5, .lacunarity = 2.03}},
    {.summary = "Snow, sand, gravel and mud at life size, for an interactive floor",
     .is_life_size = true,
     .shape = {.seed = 1, .octaves = 3, .wavelength = 0.45, .min = 0, .max = 0.016,
               .persistence = 0.3, .meander = 0.3, .lacunarity = 2.03, .water = NAN}},
};
// clang-format on
