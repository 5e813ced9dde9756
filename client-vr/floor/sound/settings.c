#include "client-vr/floor/sound/settings.h"

const Param sound_params[] = {
    {PARAM(SoundSettings, period, PARAM_INTEGER), .unit = "frames", .min = 16, .max = 4096,
     .fallback = 128, .help = "how much sound a device is handed at a time; 48 frames last 1 ms"},
    {PARAM(SoundSettings, volume, PARAM_NUMBER), .unit = "dB", .min = -60, .max = 20,
     .help = "of every tile, before the limits"},
    {PARAM(SoundSettings, peak, PARAM_NUMBER), .min = 0.01, .max = 1, .fallback = 0.9,
     .help = "the share of full scale that no sample exceeds"},
    {PARAM(SoundSettings, power, PARAM_NUMBER), .min = 0.001, .max = 1, .fallback = 0.125,
     .help = "the mean power that a channel may keep up, as a share of a full-scale sine's"},
    {PARAM(SoundSettings, threshold, PARAM_NUMBER), .unit = "N", .min = 1, .max = 200,
     .fallback = 15, .help = "a tile's force must change by this much to make a sound"},
    {PARAM(SoundSettings, seed, PARAM_INTEGER), .min = 0, .max = UINT32_MAX, .fallback = 1,
     .help = "the same forces and seed give the same recording"},
    {PARAM(SoundSettings, verbose, PARAM_FLAG), .help = "shows what ALSA and JACK print"},
    {0},
};

const Param output_params[] = {
    {PARAM(OutputSettings, device, PARAM_TEXT), .most = PARAM_TEXT_SIZE - 1,
     .help = "its name, or a part that no other device's name has; by default JACK, or else the "
             "system's choice"},
    {PARAM(OutputSettings, tiles, PARAM_TEXT), .most = PARAM_TEXT_SIZE - 1,
     .help = "the tile on each of its channels, such as 0-3, x, 7, where x skips a channel; or "
             "stereo for a mix of them all; by default every tile, in order"},
    {PARAM(OutputSettings, gains, PARAM_TEXT), .most = PARAM_TEXT_SIZE - 1,
     .help = "decibels for the tiles that are too weak or too strong, such as 2: -3, 7: 1.5"},
    {0},
};
