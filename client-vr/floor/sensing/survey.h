// Listens to the boards for a while, on behalf of an installer's command.
#pragma once

#include "client-vr/floor/sensing/boards.h"
#include "client-vr/floor/sensing/gauges.h"
#include "client-vr/floor/sensing/sensing.h"

#include <stdio.h>

typedef struct {
    double count, sum, squares;
} Tally;

typedef struct {
    const SensingSettings *settings;
    Calibration calibration;
    Boards *boards;
    double time; // on the clock of boards_listened()
    Gauges gauges[LAYOUT_MOST_TILES];
    Tally tallies[LAYOUT_MOST_TILES][CORNER_COUNT];      // of the readings
    SensorFault faults[LAYOUT_MOST_TILES][CORNER_COUNT]; // the last that each has shown
} Survey;

// Waits a few seconds for one board, or for all if that is -1, but does not insist.
Survey *survey_open(const SensingSettings *settings, int board, FILE *out, Error *error);
void survey_close(Survey *survey);

// Takes in what comes in the next few milliseconds.
void survey_listen(Survey *survey);

// Whether a board is there. A moment's silence does not count against it.
bool survey_hears(const Survey *survey, int board);

// Tallies a second's frames afresh, from each board that is there.
void survey_measure(Survey *survey);

// Of a tally that is not empty.
double tally_mean(const Tally *tally);
double tally_deviation(const Tally *tally);
