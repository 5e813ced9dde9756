// The .aux.xml in which GDAL, QGIS and ArcGIS keep what a raster's own format has no room for.
// As in GDAL, what it says comes before what the raster does.
#pragma once

#include "common/base/error.h"

#include <stddef.h>

enum {
    AUX_SYSTEM_SIZE = 1 << 14,
    AUX_UNIT_SIZE = 32,
};

// The order of GDAL's geotransform. X and Y are those of the first cell's outer corner.
enum {
    AUX_X,
    AUX_DX,
    AUX_X_PER_ROW,
    AUX_Y,
    AUX_Y_PER_COLUMN,
    AUX_DY,
    AUX_TRANSFORM_SIZE,
};

typedef struct {
    char system[AUX_SYSTEM_SIZE]; // or empty
    bool has_transform;
    double transform[AUX_TRANSFORM_SIZE];
    // Of the first band.
    double nodata; // or NAN
    bool has_scale;
    double scale, offset;     // 1 and 0 without one
    char unit[AUX_UNIT_SIZE]; // or empty
} Aux;

// An empty text says nothing.
bool aux_parse(const char *xml, size_t size, Aux *aux, Error *error);

// On one line, and without the statistics and histograms that make up most of such a file. The
// caller frees it.
char *aux_to_text(const Aux *aux);
