#include "client-vr/floor/sensing/installer.h"

#include "client-vr/floor/sensing/survey.h"

#include <stdlib.h>
#include <string.h>

#define GRAVITY 9.80665

// Readings.
enum {
    MOST_DEVIATION = 10,
    HIGHEST_TARE = FRAME_FULL_SCALE / 3,
    HIGHEST_USEFUL = FRAME_FULL_SCALE - 10,
    LEAST_RISE = 5,
};

static void print_device(const char *path, const Survey *survey, FILE *out) {
    char *description = serial_describe(path);
    fprintf(out, "  %s  %s", path, description);
    free(description);
    for (int board = 0; survey && board < boards_wanted(survey->boards); board++) {
        const BoardState *state = boards_state(survey->boards, board);
        if (!survey_hears(survey, board) || strcmp(state->path, path) != 0) {
            continue;
        }
        fprintf(out, ": board %d, tiles", board);
        for (int place = 0; place < BOARD_TILES; place++) {
            int tile = board_tile(&survey->settings->layout, board, place);
            if (tile >= 0) {
                fprintf(out, " %d", tile);
            }
        }
    }
    fputc('\n', out);
}

bool installer_list_devices(const SensingSettings *settings, FILE *out, Error *error) {
    SerialList named, all;
    serial_list(settings->sensors.devices, &named);
    serial_list_all(&all);
    for (int i = 0; i < named.count; i++) {
        serial_list_add(&all, named.paths[i]);
    }
    Survey *survey = named.count > 0 ? survey_open(settings, -1, out, error) : NULL;
    if (named.count > 0 && !survey) {
        return false;
    }
    fprintf(out, "Serial devices:%s\n", all.count ? "" : " none");
    for (int i = 0; i < all.count; i++) {
        print_device(all.paths[i], survey, out);
    }
    if (survey) {
        survey_close(survey);
    }
    return true;
}

static bool has_file(const SensingSettings *settings, Error *error) {
    return settings->sensors.calibration[0] ||
           fail(error, ERROR_INVALID, "name a file to keep it in, as calibration under [sensors]");
}

// NULL if the readings can be trusted.
static const char *doubt_about(const Tally *tally, double highest) {
    return tally->count < FRAME_RATE                 ? "was not heard"
           : tally_deviation(tally) > MOST_DEVIATION ? "is not steady"
           : tally_mean(tally) > highest             ? "reads too much"
                                                     : NULL;
}

static int tare_tile(Survey *survey, int tile, FILE *out) {
    int tared = 0;
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        const Tally *tally = &survey->tallies[tile][corner];
        const char *doubt = doubt_about(tally, HIGHEST_TARE);
        if (!doubt) {
            curve_tare(&survey->calibration.curves[tile][corner], tally_mean(tally));
            tared++;
        } else if (tally->count > 0) {
            fprintf(out, "tile %d's %s sensor %s: is the tile clear?\n", tile, corner_names[corner],
                    doubt);
        }
    }
    return tared;
}

bool installer_tare(const SensingSettings *settings, FILE *out, Error *error) {
    Survey *survey = has_file(settings, error) ? survey_open(settings, -1, out, error) : NULL;
    if (!survey) {
        return false;
    }
    survey_measure(survey);
    int tiles = layout_tile_count(&settings->layout), sensors = tiles * CORNER_COUNT, tared = 0;
    for (int tile = 0; tile < tiles; tile++) {
        tared += tare_tile(survey, tile, out);
    }
    const char *path = settings->sensors.calibration;
    bool is_kept = tared == 0 || calibration_save(path, &survey->calibration, error);
    survey_close(survey);
    if (is_kept && tared > 0) {
        fprintf(out, "Tared %d sensors, and saved %s\n", tared, path);
    }
    return is_kept && (tared == sensors ||
                       fail(error, ERROR_UNAVAILABLE,
                            "%d of the %d sensors could not be tared, and stay as they were",
                            sensors - tared, sensors));
}

static bool add_point(Curve *curve, const Tally *tally, double newtons, Error *error) {
    const char *doubt = doubt_about(tally, HIGHEST_USEFUL);
    if (doubt) {
        return fail(error, ERROR_UNAVAILABLE, "it %s", doubt);
    }
    if (curve->count == 0) {
        return fail(error, ERROR_INVALID, "it has no tare; clear the floor and tare it first");
    }
    if (tally_mean(tally) < curve->points[0].reading + LEAST_RISE) {
        return fail(error, ERROR_INVALID,
                    "it feels no weight; is that on the middle of this tile?");
    }
    return curve_add(curve, (CurvePoint){tally_mean(tally), newtons}, error);
}

static bool calibrate_tile(Survey *survey, int tile, double kilograms, FILE *out, Error *error) {
    double before = 0;
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        Curve *curve = &survey->calibration.curves[tile][corner], old = *curve;
        const Tally *tally = &survey->tallies[tile][corner];
        if (!add_point(curve, tally, kilograms * GRAVITY / CORNER_COUNT, error)) {
            error_prefix(error, "cannot calibrate tile %d's %s sensor: ", tile,
                         corner_names[corner]);
            return false;
        }
        before += curve_newtons(&old, tally_mean(tally));
    }
    const char *path = survey->settings->sensors.calibration;
    if (!calibration_save(path, &survey->calibration, error)) {
        return false;
    }
    fprintf(out, "Tile %d read %.1f kg, and now reads %g kg. Saved %s\n", tile, before / GRAVITY,
            kilograms, path);
    return true;
}

bool installer_calibrate(const SensingSettings *settings, int tile, double kilograms, FILE *out,
                         Error *error) {
    int tiles = layout_tile_count(&settings->layout);
    if (tile < 0 || tile >= tiles) {
        return fail(error, ERROR_INVALID, "there is no tile %d: they go from 0 to %d", tile,
                    tiles - 1);
    }
    if (!(kilograms >= 0.5 && kilograms <= 500)) {
        return fail(error, ERROR_INVALID, "the weight must be from 0.5 to 500 kg");
    }
    int board = board_of_tile(&settings->layout, tile);
    Survey *survey = has_file(settings, error) ? survey_open(settings, board, out, error) : NULL;
    if (!survey) {
        return false;
    }
    survey_measure(survey);
    bool is_done = calibrate_tile(survey, tile, kilograms, out, error);
    survey_close(survey);
    return is_done;
}

// Whether every sensor that can be heard has shown whether it works.
static bool is_decided(const Survey *survey) {
    for (int tile = 0; tile < layout_tile_count(&survey->settings->layout); tile++) {
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            if (survey->tallies[tile][corner].count > 0 && !survey->faults[tile][corner] &&
                !survey->gauges[tile].corners[corner].was_pressed) {
                return false;
            }
        }
    }
    return true;
}

// Returns how many of its sensors work.
static int report_board(const Survey *survey, int board, FILE *out) {
    const BoardState *state = boards_state(survey->boards, board);
    if (!survey_hears(survey, board)) {
        fprintf(out, "board %d is missing\n", board);
        return 0;
    }
    if (state->lost_frames > 0) {
        fprintf(out, "board %d lost %.1f%% of its frames: look at its cable\n", board,
                100.0 * (double)state->lost_frames / (double)(state->frames + state->lost_frames));
    }
    int working = 0;
    for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
        int tile = board_tile(&survey->settings->layout, board, sensor / CORNER_COUNT);
        int corner = sensor % CORNER_COUNT;
        if (tile < 0) {
            continue;
        }
        SensorFault fault = survey->faults[tile][corner];
        if (!fault && survey->gauges[tile].corners[corner].was_pressed) {
            working++;
        } else {
            fprintf(out, "tile %d's %s sensor (board %d, input C%d) %s\n", tile,
                    corner_names[corner], board, sensor,
                    fault ? sensor_fault_texts[fault] : "was never pressed");
        }
    }
    return working;
}

bool installer_check_sensors(const SensingSettings *settings, double seconds, FILE *out,
                             Error *error) {
    Survey *survey = survey_open(settings, -1, out, error);
    if (!survey) {
        return false;
    }
    if (boards_live(survey->boards) > 0) {
        fprintf(out, "Step on the middle of every tile, within %g seconds.\n", seconds);
        fflush(out);
    }
    double end = survey->time + seconds;
    survey_measure(survey);
    while (!is_decided(survey) && survey->time < end) {
        survey_listen(survey);
    }
    int sensors = layout_tile_count(&settings->layout) * CORNER_COUNT, working = 0;
    for (int board = 0; board < boards_wanted(survey->boards); board++) {
        working += report_board(survey, board, out);
    }
    survey_close(survey);
    if (working < sensors) {
        return fail(error, ERROR_UNAVAILABLE, "%d of the %d sensors were not seen to work",
                    sensors - working, sensors);
    }
    fprintf(out, "All %d sensors work.\n", sensors);
    return true;
}
