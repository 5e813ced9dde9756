#include "client-vr/floor/sensing/survey.h"

#include "common/base/memory.h"

#include <math.h>
#include <string.h>

#define FINDING_SECONDS 5.2 // just after the boards say which of them are absent
#define GONE_SECONDS 2.0
#define MEASURING_SECONDS 10.0 // at the most

static void print_line(void *out, const char *line) {
    fprintf(out, "%s\n", line);
    fflush(out);
}

static void take_frame(void *context, const BoardFrame *frame) {
    Survey *survey = context;
    for (int place = 0; place < BOARD_TILES; place++) {
        int tile = board_tile(&survey->settings->layout, frame->board, place);
        if (tile < 0) {
            continue;
        }
        const uint16_t *readings = frame->readings + place * CORNER_COUNT;
        float newtons[CORNER_COUNT];
        gauges_read(&survey->gauges[tile], survey->calibration.curves[tile], readings, newtons);
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            Tally *tally = &survey->tallies[tile][corner];
            tally->count++;
            tally->sum += readings[corner];
            tally->squares += (double)readings[corner] * readings[corner];
            SensorFault fault = survey->gauges[tile].corners[corner].fault;
            survey->faults[tile][corner] = fault ? fault : survey->faults[tile][corner];
        }
    }
}

void survey_listen(Survey *survey) {
    boards_wait(survey->boards, take_frame, survey);
    survey->time = boards_listened(survey->boards);
}

bool survey_hears(const Survey *survey, int board) {
    const BoardState *state = boards_state(survey->boards, board);
    return state->frames > 0 && survey->time - state->heard < GONE_SECONDS;
}

static bool has_found(const Survey *survey, int board) {
    return board >= 0 ? boards_state(survey->boards, board)->is_live
                      : boards_live(survey->boards) == boards_wanted(survey->boards);
}

Survey *survey_open(const SensingSettings *settings, int board, FILE *out, Error *error) {
    Survey *survey = memory_new(1, sizeof *survey);
    survey->settings = settings;
    const Layout *layout = &settings->layout;
    if (calibration_load(settings->sensors.calibration, layout, &survey->calibration, error)) {
        survey->boards =
            boards_open(&settings->sensors, layout, (Listener){print_line, out}, error);
    }
    if (!survey->boards ||
        !(boards_wanted(survey->boards) > 0 ||
          fail(error, ERROR_INVALID, "there are no sensor boards, since devices = none"))) {
        survey_close(survey);
        return NULL;
    }
    while (!has_found(survey, board) && survey->time < FINDING_SECONDS) {
        survey_listen(survey);
    }
    return survey;
}

void survey_close(Survey *survey) {
    boards_close(survey->boards);
    free(survey);
}

static bool has_measured(const Survey *survey) {
    for (int board = 0; board < boards_wanted(survey->boards); board++) {
        int tile = board_tile(&survey->settings->layout, board, 0);
        if (survey_hears(survey, board) && survey->tallies[tile][0].count < FRAME_RATE) {
            return false;
        }
    }
    return true;
}

void survey_measure(Survey *survey) {
    memset(survey->tallies, 0, sizeof survey->tallies);
    double end = survey->time + MEASURING_SECONDS;
    while (!has_measured(survey) && survey->time < end) {
        survey_listen(survey);
    }
}

double tally_mean(const Tally *tally) {
    return tally->sum / tally->count;
}

double tally_deviation(const Tally *tally) {
    double mean = tally_mean(tally);
    return sqrt(fmax(0, tally->squares / tally->count - mean * mean));
}
