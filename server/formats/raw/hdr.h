// The .hdr that describes a raster of bare numbers: ESRI's, of a .bil or a .flt, or ENVI's.
#pragma once

#include "server/formats/raw/raw.h"

enum {
    MAX_HDR_SIZE = 1 << 20
};

typedef struct {
    int64_t width, height;
    int64_t bands;
    RawLayout layout; // of the first band
    bool has_byte_order;
    Georeference place;         // `known` if it gives a position; it has no system
    char system[HDR_TEXT_SIZE]; // as crs_set_text() takes it; or empty
    double nodata;              // or NAN
    double scale, offset;
} RasterHeader;

// The text's line ends may have become blanks.
bool hdr_parse(const char *text, RasterHeader *header, Error *error);

// Other kinds of file end in .hdr too.
bool hdr_is_of_raster(const char *text);

// Leaves out of ENVI's lists what hdr_parse() does not read: descriptions, bands' names and so on.
void hdr_shorten(char *text);
