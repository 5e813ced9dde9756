#include "client-vr/floor/display/display.h"
#include "client-vr/floor/display/monitors.h"
#include "client-vr/floor/feedback.h"
#include "client-vr/floor/run.h"
#include "client-vr/floor/sensing/installer.h"
#include "client-vr/floor/sound/devices.h"
#include "client-vr/floor/sound/player.h"
#include "client-vr/world/program.h"
#include "common/base/version.h"

#include <strings.h>

static bool show_frame(void *display, Controller *controller) {
    return display_frame(display, controller);
}

// A floor with no projector still sounds and shakes.
static bool run(const Options *options, const Config *config, Error *error) {
    bool is_projected = (!options->replay || options->is_live) &&
                        strcasecmp(config->projection.monitor, "none") != 0;
    Display *display = NULL;
    if (options->simulates) {
        display = display_open(DISPLAY_SIMULATOR, config, error);
        if (!display) {
            return false;
        }
    } else if (is_projected && !(display = display_open(DISPLAY_PROJECTOR, config, error))) {
        say("there is no picture: %s", error->message);
    }
    bool has_run =
        floor_run(options, config, (Viewer){display ? show_frame : NULL, display}, error);
    display_close(display);
    return has_run;
}

static bool list_devices(const Config *config, Error *error) {
    Error trouble;
    bool is_listed = installer_list_devices(&config->sensing, stdout, error);
    putchar('\n');
    if (!devices_print(stdout, &trouble)) {
        printf("No audio devices: %s\n", trouble.message);
    }
    putchar('\n');
    monitors_print(stdout);
    return is_listed;
}

static bool buzz(const Config *config, int tile, Error *error) {
    SoundSetup setup = sound_setup_of(config);
    if (!sound_buzz(&setup, tile, error)) {
        return false;
    }
    printf("Buzzed tile %d: row %d, column %d, counting from 1 at the north-west.\n", tile,
           tile / setup.columns + 1, tile % setup.columns + 1);
    return true;
}

static bool carry_out(const Options *options, const Config *config, Error *error) {
    const SensingSettings *sensing = &config->sensing;
    int tiles = layout_tile_count(&sensing->layout);
    if (options->tile >= tiles) {
        return fail(error, ERROR_INVALID, "there is no tile %d: this floor's are 0 to %d",
                    options->tile, tiles - 1);
    }
    switch (options->command) {
    case COMMAND_DEVICES:
        return list_devices(config, error);
    case COMMAND_TARE:
        config_make_folder_for(sensing->sensors.calibration);
        return installer_tare(sensing, stdout, error);
    case COMMAND_CALIBRATE:
        config_make_folder_for(sensing->sensors.calibration);
        return installer_calibrate(sensing, options->tile, options->kilograms, stdout, error);
    case COMMAND_CHECK:
        return installer_check_sensors(sensing, options->seconds, stdout, error);
    case COMMAND_BUZZ:
        return buzz(config, options->tile, error);
    case COMMAND_ALIGN:
        return display_align(config, error);
    default:
        return run(options, config, error);
    }
}

int main(int argc, char **argv) {
    if (player_is_wanted(argc, argv)) {
        return player_main();
    }
    Options options;
    Config config;
    Error error;
    if (!options_parse(argc, argv, &options, &error)) {
        return program_refuse_options(&error);
    }
    if (options.command == COMMAND_HELP) {
        fputs(options_help, stdout);
    } else if (options.command == COMMAND_VERSION) {
        puts("knoll-floor " KNOLL_VERSION);
    } else if (options.command == COMMAND_CONFIG) {
        config_print(stdout);
    } else if (!config_load(options.config, &config, &error) ||
               !carry_out(&options, &config, &error)) {
        say("%s", error.message);
        return EXIT_FAILED;
    }
    return EXIT_DONE;
}
