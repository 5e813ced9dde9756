// The small files that lie beside a file of heights, and say where on Earth it is.
#pragma once

#include "common/terrain/grid.h"
#include "server/formats/geo/aux_xml.h"

typedef enum {
    SIDECAR_PRJ, // the coordinate system
    SIDECAR_TFW, // an ESRI world file: the cells, and where the first lies
    SIDECAR_AUX, // GDAL's .aux.xml
    SIDECAR_HDR, // the shape, type and place of bare numbers
} SidecarKind;

enum {
    MAX_AUX_SIZE = 1 << 24 // bytes; a table of attributes can make one long
};

// The paths that a file's sidecar may have, from a `choice` of 0 up; NULL after the last. The
// caller frees it.
char *sidecar_path(const char *path, SidecarKind kind, int choice);

// Whether a geotransform turns a raster of this size by more than rounding would.
bool transform_is_rotated(const double terms[AUX_TRANSFORM_SIZE], int64_t width, int64_t height);

// Of an .aux.xml that has a transform. The place has no system.
bool aux_place(const Aux *aux, int64_t width, int64_t height, Georeference *place, Error *error);

// Reads the six numbers of a world file. The place has no system.
bool tfw_parse(const char *text, int64_t width, int64_t height, Georeference *place, Error *error);
