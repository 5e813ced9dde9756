// The .prj that tells GIS programs the coordinate system of the .asc beside it.
#include "server/formats/export/exporter.h"
#include "server/formats/geo/crs.h"

#include <stdlib.h>
#include <string.h>

static bool write_prj(const Export *export, Error *error) {
    Georeference place = export_place(export);
    char *wkt = crs_to_wkt(&place, WKT_ESRI, error);
    bool written = wkt && output_write(export->file, wkt, strlen(wkt), error);
    free(wkt);
    return written;
}

const Exporter prj_exporter = {.media_type = "text/plain", .write = write_prj};
