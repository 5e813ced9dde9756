// The main image of a TIFF, with its tags and its mask, read in the order that it is stored.
#pragma once

#include "server/formats/tiff/raster.h"
#include "server/formats/tiff/tags.h"

// A zeroed TiffSource can be closed. An open one must not be moved.
typedef struct {
    TiffFile file;
    Raster raster;
    TiffTags tags;
    int alpha; // its channel; 0 if there is none
    // The rest is private.
    TiffFile mask_file;
    Raster mask; // of no width if there is none
    double *mask_row;
} TiffSource;

bool tiff_source_open(TiffSource *source, const Import *import, Error *error);
void tiff_source_close(TiffSource *source);

// One channel of the `y`th row stored, west first. What is masked or transparent is NAN.
bool tiff_source_read(TiffSource *source, uint32_t y, int channel, double *row, Error *error);

// Where that row belongs.
Run tiff_source_run(const TiffSource *source, uint32_t y);

// Whether that row is cropped away, and later ones can be decoded without it.
bool tiff_source_may_skip(const TiffSource *source, uint32_t y);
