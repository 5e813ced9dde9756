// Files in and out. Each format is one file under this folder and one row in a table.
#pragma once

#include "common/base/param.h"
#include "common/base/progress.h"
#include "common/terrain/terrain.h"

#include <stdio.h>

enum {
    MAX_NOTES = 8,
    LONG_TEXT_SIZE = 1000,
    AUX_TEXT_SIZE = 4000, // as much as a field of a query holds
    HDR_TEXT_SIZE = 4000,
    FILE_MAX_SIDE = 1000000, // samples
};

// What an import or export had to assume, in sentences for people. A zeroed Notes is empty.
typedef struct {
    int count;
    char lines[MAX_NOTES][256];
    // What an import found.
    const char *format; // with its article
    int file_size[2];   // samples, before any crop
} Notes;

void notes_add(Notes *notes, const char *format, ...) PRINTF_LIKE(2, 3);

// For what a file does not say.
typedef struct {
    char filename[PARAM_TEXT_SIZE];
    double cell[2];
    double range[2];
    int size[2];
    int byte_order; // into import_params' choices; -1 for the format's own
    int depth;      // likewise
    double nodata;
    int z_unit;     // into import_params' choices; -1 for the file's own
    double z_scale; // NAN if not given
    int64_t epsg;   // 0 for the file's own
    char prj[LONG_TEXT_SIZE];
    char tfw[PARAM_TEXT_SIZE];
    char aux[AUX_TEXT_SIZE];
    char hdr[HDR_TEXT_SIZE];
    // Of text. Each is -1 for what the file shows.
    int64_t skip_rows, skip_cols;
    int layout, decimal; // into import_params' choices
    int encoding;        // into import_params' choices; -1 if not given
    int first_row;       // likewise
    char tile[PARAM_TEXT_SIZE];
    char legend[LONG_TEXT_SIZE];
    // What to make of it.
    double crop[4]; // column, row, width and height
    int resample[2];
    double resample_cell[2];
    bool fill_voids;
} ImportOptions;

extern const Param import_params[];

// Reads a seekable file from its start. The terrain is dry, with the default bounds unless the file
// needs wider ones.
Terrain *import_file(FILE *file, const ImportOptions *options, Notes *notes, Progress *progress,
                     Error *error);
