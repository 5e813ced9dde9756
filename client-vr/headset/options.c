#include "client-vr/headset/options.h"

#include "client-vr/world/program.h"
#include "common/base/text.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SAMPLES = 16,
    LEAST_SIDE = 64,
    MOST_SIDE = 16384,
};

const char options_help[] =
    "Usage: knoll-vr WORLD [options]\n"
    "\n"
    "Sculpts a served world in an OpenXR headset, or in a window. WORLD is its link,\n"
    "http[s]://HOST:PORT/w/NAME, with the token in the link or in KNOLL_TOKEN.\n"
    "\n"
    "  --scheme sand|mesh  push and carry sand (the default), or pull the surface\n"
    "  --name NAME         what other people see you as\n"
    "  --window            use a window, a mouse and keys, and no headset\n"
    "  --no-mirror         with a headset, open no window for onlookers\n"
    "  --size WxH          of the window or the mirror, in pixels\n"
    "  --samples N         of each pixel, to smooth edges: 4, or 1 with no GPU\n"
    "  --help, --version\n";

static const struct option flags[] = {
    {"scheme", required_argument, NULL, 's'},
    {"name", required_argument, NULL, 'n'},
    {"window", no_argument, NULL, 'w'},
    {"no-mirror", no_argument, NULL, 'm'},
    {"size", required_argument, NULL, 'z'},
    {"samples", required_argument, NULL, 'a'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {0},
};

static bool read_count(const char *text, int least, int most, int *count) {
    int64_t value;
    if (!text_to_count(text, &value) || value < least || value > most) {
        return false;
    }
    *count = (int)value;
    return true;
}

static bool read_size(const char *text, int size[2]) {
    size_t length = strcspn(text, "xX");
    char *width = text_format("%.*s", (int)length, text);
    bool is_read = text[length] && read_count(width, LEAST_SIDE, MOST_SIDE, &size[0]) &&
                   read_count(text + length + 1, LEAST_SIDE, MOST_SIDE, &size[1]);
    free(width);
    return is_read;
}

static bool take_value(int flag, const char *value, Options *options, Error *error) {
    switch (flag) {
    case 's':
        options->sculptor.scheme = strcmp(value, "mesh") == 0 ? SCHEME_MESH : SCHEME_SAND;
        return strcmp(value, "mesh") == 0 || strcmp(value, "sand") == 0 ||
               fail(error, ERROR_INVALID, "--scheme is sand or mesh, not \"%s\"", value);
    case 'z':
        return read_size(value, options->size) ||
               fail(error, ERROR_INVALID, "--size is WxH, each from %d to %d, not \"%s\"",
                    LEAST_SIDE, MOST_SIDE, value);
    case 'a':
        return read_count(value, 1, MOST_SAMPLES, &options->samples) ||
               fail(error, ERROR_INVALID, "--samples is from 1 to %d, not \"%s\"", MOST_SAMPLES,
                    value);
    default:
        options->sculptor.name = value;
        return *value || fail(error, ERROR_INVALID, "--name is empty");
    }
}

static bool take_flags(int argc, char **argv, Options *options, Error *error) {
    for (int flag; (flag = getopt_long(argc, argv, ":h", flags, NULL)) != -1;) {
        if (flag == '?' || flag == ':') {
            return flag_refuse(flag, argv, error);
        }
        if (optarg && !take_value(flag, optarg, options, error)) {
            return false;
        }
        options->wants_help |= flag == 'h';
        options->wants_version |= flag == 'v';
        options->in_window |= flag == 'w';
        options->has_mirror &= flag != 'm';
    }
    return true;
}

bool options_parse(int argc, char **argv, Options *options, Error *error) {
    *options = (Options){.has_mirror = true};
    if (!take_flags(argc, argv, options, error)) {
        return false;
    }
    if (options->wants_help || options->wants_version) {
        return true;
    }
    if (optind != argc - 1) {
        return fail(error, ERROR_INVALID,
                    optind == argc ? "WORLD is missing" : "it takes one WORLD, and was given more");
    }
    if (!address_is_meant(argv[optind])) {
        return fail(error, ERROR_INVALID,
                    "WORLD is a link, not a file: run `knoll serve`, and give the link it prints");
    }
    return address_parse(argv[optind], getenv("KNOLL_TOKEN"), &options->sculptor.address, error);
}
