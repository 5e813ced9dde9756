// The floor's CSV files, as programs write them and as spreadsheets save them again.
#pragma once

#include "proto/text/lines.h"

enum {
    SHEET_MOST_COLUMNS = 16,
    SHEET_CELL_SIZE = 48
};

typedef struct {
    LineReader lines;
    const char *const *names; // of the wanted columns; ends with NULL
    char separator;
    int width;                      // of the header
    int places[SHEET_MOST_COLUMNS]; // of the wanted columns in a row
    char cells[SHEET_MOST_COLUMNS][SHEET_CELL_SIZE];
    int count;
} Sheet;

// Finds the header: the first line that has all these names, in any order, among other columns or
// not. Commas, semicolons, tabs, bars or spaces may separate them. It changes `text`.
bool sheet_open(Sheet *sheet, Buffer *text, const char *const *names, Error *error);

// Moves to the next row, past comments, empty rows and repeats of the header.
bool sheet_next(Sheet *sheet);

// A wanted column's cell in this row, trimmed and unquoted.
const char *sheet_text(const Sheet *sheet, int column);

// These name the line and the column in their errors.
bool sheet_number(const Sheet *sheet, int column, double min, double max, double *value,
                  Error *error);
bool sheet_index(const Sheet *sheet, int column, int count, int *index, Error *error);
