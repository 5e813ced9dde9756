// The one file that describes an installation.
#pragma once

#include "client-vr/floor/sensing/sensing.h"
#include "client-vr/floor/sound/settings.h"
#include "common/base/buffer.h"

#include <stdio.h>

enum {
    CONFIG_MOST_OUTPUTS = 32
};

typedef struct {
    char floor[PARAM_TEXT_SIZE];
    int material; // a Material
} WorldSettings;

typedef struct {
    char monitor[PARAM_TEXT_SIZE];
    char alignment[PARAM_TEXT_SIZE];
    double light_from, light_height; // degrees
    double brightness;
} ProjectionSettings;

typedef struct {
    WorldSettings world;
    SensingSettings sensing;
    SoundSettings sound;
    OutputSettings outputs[CONFIG_MOST_OUTPUTS];
    int output_count;
    ProjectionSettings projection;
} Config;

// What the text leaves out has its default. Errors name the line. It changes the text.
bool config_parse(Buffer *text, Config *config, Error *error);

// With no path, it reads knoll/floor.ini in the user's folder of settings, if that is there. The
// files that it names are then paths from its folder.
bool config_load(const char *path, Config *config, Error *error);

// Makes the folder that a file of the config's is to be saved in, if it can.
void config_make_folder_for(const char *path);

// Every setting, with its meaning, its range and its default.
void config_print(FILE *out);
