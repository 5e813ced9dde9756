#pragma once

#include "common/base/param.h"

typedef struct {
    // Paths or patterns with commas between them, "usb" (as when empty) or "none".
    char devices[PARAM_TEXT_SIZE];
    char calibration[PARAM_TEXT_SIZE]; // a path; the file need not exist yet
} BoardSettings;

extern const Param board_params[];
