// The legend of a coloured map: colours, and the heights that they stand for.
#pragma once

#include "server/formats/formats.h"

typedef struct {
    double rgb[3]; // 0 to 255
    double height;
} Swatch;

typedef struct {
    int count;
    Swatch swatches[LONG_TEXT_SIZE / 6]; // lowest first; none is typed shorter than "00f=0,"
} Legend;

// Reads the likes of "#0000ff=0,#ffff00=20".
bool legend_parse(const char *text, Legend *legend, Error *error);

// Turns a file of colours and heights, one to a line, into the text that legend_parse() reads.
bool legend_from_file(FILE *file, char text[LONG_TEXT_SIZE], Error *error);

// Of the nearest blend of two colours that are neighbours in height. NAN if none is near, as for
// lettering.
double legend_height(const Legend *legend, const double rgb[3]);
