// The commands of the person who installs a floor. Each tells `out` what it does and finds.
#pragma once

#include "client-vr/floor/sensing/sensing.h"

#include <stdio.h>

// The serial devices, and the board that is heard on each of those that the settings name.
bool installer_list_devices(const SensingSettings *settings, FILE *out, Error *error);

// Takes what the empty floor reads as zero, and saves that.
bool installer_tare(const SensingSettings *settings, FILE *out, Error *error);

// Adds a point to the tables of a tile that has this weight on its middle, and saves them.
bool installer_calibrate(const SensingSettings *settings, int tile, double kilograms, FILE *out,
                         Error *error);

// Listens while someone walks over every tile, for at most so long. Fails if a board is missing or
// a sensor is dead, stuck, noisy or was never pressed.
bool installer_check_sensors(const SensingSettings *settings, double seconds, FILE *out,
                             Error *error);
