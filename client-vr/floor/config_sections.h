// The headings of the config file, which its reader and its printer share.
#pragma once

#include "client-vr/floor/config.h"

typedef struct {
    const char *name;
    const Param *params;
    size_t offset; // in a Config
    const char *summary;
    bool repeats; // only [output] does
} ConfigSection;

// Ends with a zeroed row.
extern const ConfigSection config_sections[];
