#include "client-vr/floor/config_sections.h"

#include "common/terrain/material.h"

static const Param world_params[] = {
    {PARAM(WorldSettings, floor, PARAM_TEXT), .most = 32,
     .help =
         "This floor's name in the world, of letters, digits, '-', '_' and '.'. Empty is main."},
    {PARAM(WorldSettings, material, PARAM_CHOICE), .choices = material_names,
     .fallback = MATERIAL_SNOW,
     .help = "What the floor is made of until it first reaches the server."},
    {0},
};

static const Param projection_params[] = {
    {PARAM(ProjectionSettings, monitor, PARAM_TEXT), .most = PARAM_TEXT_SIZE - 1,
     .help = "The projector's name or number from `knoll-floor devices`, or none. Empty is the "
             "main monitor."},
    {PARAM(ProjectionSettings, alignment, PARAM_TEXT), .most = PARAM_TEXT_SIZE - 1,
     .help =
         "Where `knoll-floor align` saves the corners. Empty is alignment.ini beside this file."},
    {PARAM(ProjectionSettings, light_from, PARAM_NUMBER), .unit = "degrees", .max = 360,
     .fallback = 305, .help = "Where the light comes from, clockwise from the floor's north."},
    {PARAM(ProjectionSettings, light_height, PARAM_NUMBER), .unit = "degrees", .min = 10, .max = 90,
     .fallback = 30, .help = "How high the light stands. A lower one gives prints longer shadows."},
    {PARAM(ProjectionSettings, brightness, PARAM_NUMBER), .min = 0.1, .max = 4, .fallback = 1,
     .help = "Multiplies the light, for a dim projector or a dark floor."},
    {0},
};

#define AT(member) .offset = offsetof(Config, member)

const ConfigSection config_sections[] = {
    {"floor", layout_params, AT(sensing.layout), .summary = "The tiles."},
    {"world", world_params, AT(world), .summary = "The floor's part in the shared world."},
    {"sensors", board_params, AT(sensing.sensors), .summary = "The sensor boards."},
    {"steps", step_params, AT(sensing.steps), .summary = "How feet are found in the forces."},
    {"capture", capture_params, AT(sensing.capture), .summary = "Motion capture, if there is any."},
    {"osc", osc_params, AT(sensing.osc), .summary = "Open Sound Control, in and out."},
    {"sound", sound_params, AT(sound), .summary = "Sound and vibration."},
    {"output", output_params, AT(outputs), .repeats = true,
     .summary = "An audio device: give one [output] for each. With none, the default device has a "
                "channel for each tile."},
    {"projection", projection_params, AT(projection), .summary = "The picture on the floor."},
    {0},
};
