// Files that are rows of numbers and nothing else.
#pragma once

#include "server/formats/unpack.h"
#include "server/formats/values.h"

enum {
    USES_RAW = USES_SIZE | USES_BYTE_ORDER | USES_NODATA | USES_FIRST_ROW
};

typedef struct {
    int format;           // as in a Packing
    int sample_size;      // bytes
    ByteOrder byte_order; // unless the options say otherwise

    // Only a header can tell of these. Without one, the file is the samples and no more.
    bool has_header;
    int64_t start, row_size; // bytes before the first row, and from one row to the next
    int stride;              // samples from one to the next in a row
} RawLayout;

// The side of the square that the file would be; 0 if it cannot be one.
int64_t raw_square_side(const Import *import, const RawLayout *layout);

// With the shape of --size; else square, with a note.
bool raw_grid(const Import *import, const RawLayout *layout, Grid *grid, Error *error);

typedef bool RawVisitor(void *context, Run run, double *stored, Error *error);

// Passes each row to `visit`. Refuses a file whose length does not fit the grid.
bool raw_visit(const Import *import, const RawLayout *layout, const Grid *grid, RawVisitor *visit,
               void *context, Error *error);

// Starts the intake, and puts every row.
bool raw_read(const RawLayout *layout, const Grid *grid, Values *values, Error *error);
