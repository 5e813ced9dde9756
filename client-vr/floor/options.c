#include "client-vr/floor/options.h"

#include "client-vr/world/program.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <getopt.h>
#include <string.h>

#define USUAL_CHECK_SECONDS 60

const char options_help[] =
    "Usage: knoll-floor WORLD [options]\n"
    "   or: knoll-floor COMMAND [--config FILE]\n"
    "\n"
    "Runs an interactive floor in a served world: footprints, sound and vibration.\n"
    "WORLD is its link, http[s]://HOST:PORT/w/NAME, with the token in the link or in\n"
    "KNOLL_TOKEN.\n"
    "\n"
    "  --config FILE        the settings, in place of ~/.config/knoll/floor.ini\n"
    "  --simulate           with no floor: walk in a window with the mouse, in stereo\n"
    "  --record FORCES.csv  write down the forces, as time,tile,nw,ne,sw,se\n"
    "  --replay FORCES.csv  read forces in place of the sensors, as fast as can be,\n"
    "                       and exit once their footsteps are saved\n"
    "  --live               replay at the walkers' pace, with sound and picture\n"
    "  --wav FILE           record the sound, a channel for each tile at 48 kHz\n"
    "  --help, --version\n"
    "\n"
    "Commands, in the order that installing a floor needs them:\n"
    "  config               print every setting, with its meaning and its default\n"
    "  devices              list the sensor boards, audio devices and monitors\n"
    "  tare                 take what the empty floor reads as zero\n"
    "  calibrate TILE KG    learn from a known weight on the middle of a tile\n"
    "  check [SECONDS]      report dead sensors, while you walk over every tile\n"
    "  buzz TILE            shake one tile for a second\n"
    "  align                fit the picture to the floor by its four corners\n"
    "\n"
    "Tiles count from 0, row by row from the north-west. The exit status is 0 when all\n"
    "went well, 1 when something failed, and 2 for a mistake in the command line.\n";

static const struct option flags[] = {
    {"config", required_argument, NULL, 'c'},
    {"simulate", no_argument, NULL, 's'},
    {"record", required_argument, NULL, 'r'},
    {"replay", required_argument, NULL, 'p'},
    {"live", no_argument, NULL, 'l'},
    {"wav", required_argument, NULL, 'w'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {0},
};

static const struct {
    const char *name;
    Command command;
    int least, most; // words after its name
    const char *takes;
} commands[] = {
    {"config", COMMAND_CONFIG, 0, 0, "nothing more"},
    {"devices", COMMAND_DEVICES, 0, 0, "nothing more"},
    {"tare", COMMAND_TARE, 0, 0, "nothing more"},
    {"calibrate", COMMAND_CALIBRATE, 2, 2, "a tile and a weight in kg, such as: calibrate 8 20"},
    {"check", COMMAND_CHECK, 0, 1, "at most a number of seconds, such as: check 120"},
    {"buzz", COMMAND_BUZZ, 1, 1, "a tile's number, such as: buzz 8"},
    {"align", COMMAND_ALIGN, 0, 0, "nothing more"},
};

static void take_flag(int flag, Options *options) {
    switch (flag) {
    case 'c':
        options->config = optarg;
        break;
    case 'r':
        options->record = optarg;
        break;
    case 'p':
        options->replay = optarg;
        break;
    case 'w':
        options->wav = optarg;
        break;
    case 's':
        options->simulates = true;
        break;
    case 'l':
        options->is_live = true;
        break;
    default:
        options->command = flag == 'h' ? COMMAND_HELP : COMMAND_VERSION;
    }
}

static bool read_tile(const char *text, int *tile) {
    int64_t number;
    bool is_read = text_to_count(text, &number) && number < INT32_MAX;
    *tile = is_read ? (int)number : 0;
    return is_read;
}

// With a decimal point or comma.
static bool read_amount(const char *typed, double *amount) {
    char text[32];
    text_copy(text, sizeof text, typed);
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    char *end;
    *amount = strtod(text, &end);
    return !*end && *amount > 0 && *amount < 1e6;
}

static bool read_operands(char **words, int count, Options *options) {
    if (options->command == COMMAND_CHECK) {
        return count == 0 || read_amount(words[0], &options->seconds);
    }
    return (count < 1 || read_tile(words[0], &options->tile)) &&
           (count < 2 || read_amount(words[1], &options->kilograms));
}

static bool take_command(char **words, int count, Options *options, Error *error) {
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(words[0], commands[i].name) != 0) {
            continue;
        }
        options->command = commands[i].command;
        if (options->replay || options->record || options->wav || options->simulates ||
            options->is_live) {
            return fail(error, ERROR_INVALID, "%s takes no option but --config", words[0]);
        }
        return (count - 1 >= commands[i].least && count - 1 <= commands[i].most &&
                read_operands(words + 1, count - 1, options)) ||
               fail(error, ERROR_INVALID, "%s takes %s", words[0], commands[i].takes);
    }
    return fail(error, ERROR_INVALID,
                "\"%.80s\" is neither a command nor a world's link, which `knoll serve` prints",
                words[0]);
}

static bool take_world(char **words, int count, Options *options, Error *error) {
    if (count > 1) {
        return fail(error, ERROR_INVALID, "it takes one WORLD, and was given more");
    }
    if (options->replay && options->simulates) {
        return fail(error, ERROR_INVALID, "--replay and --simulate do not go together");
    }
    if (options->is_live && !options->replay) {
        return fail(error, ERROR_INVALID, "--live goes with --replay");
    }
    return address_parse(words[0], getenv("KNOLL_TOKEN"), &options->address, error);
}

bool options_parse(int argc, char **argv, Options *options, Error *error) {
    *options = (Options){.seconds = USUAL_CHECK_SECONDS};
    for (int flag; (flag = getopt_long(argc, argv, ":h", flags, NULL)) != -1;) {
        if (flag == '?' || flag == ':') {
            return flag_refuse(flag, argv, error);
        }
        take_flag(flag, options);
    }
    if (options->command != COMMAND_RUN) {
        return true;
    }
    if (optind == argc) {
        return fail(error, ERROR_INVALID, "WORLD is missing");
    }
    return (address_is_meant(argv[optind]) ? take_world : take_command)(
        argv + optind, argc - optind, options, error);
}
