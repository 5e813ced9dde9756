// What the person who installs a floor says about its sound.
#pragma once

#include "common/base/param.h"

typedef struct {
    int64_t period;   // frames
    double volume;    // dB
    double peak;      // of full scale
    double power;     // the mean square that a channel may keep up, of a full-scale sine's
    double threshold; // newtons
    int64_t seed;
    bool verbose;
} SoundSettings;

// One audio device. The texts are checked by wiring.h.
typedef struct {
    char device[PARAM_TEXT_SIZE];
    char tiles[PARAM_TEXT_SIZE];
    char gains[PARAM_TEXT_SIZE];
} OutputSettings;

extern const Param sound_params[];
extern const Param output_params[];
