// The command line of knoll-floor.
#pragma once

#include "proto/client/address.h"

typedef enum {
    COMMAND_RUN,
    COMMAND_CONFIG,
    COMMAND_DEVICES,
    COMMAND_TARE,
    COMMAND_CALIBRATE,
    COMMAND_CHECK,
    COMMAND_BUZZ,
    COMMAND_ALIGN,
    COMMAND_HELP,
    COMMAND_VERSION,
} Command;

// Texts are lent from the command line, and are NULL if they were not given.
typedef struct {
    Command command;
    const char *config;
    Address address;
    const char *replay, *wav, *record;
    bool is_live, simulates;
    int tile;
    double kilograms, seconds;
} Options;

extern const char options_help[];

// A mistake in how it is used gives ERROR_INVALID.
bool options_parse(int argc, char **argv, Options *options, Error *error);
