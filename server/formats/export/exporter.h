// What an export format has to provide, and what it is given. Private to this folder.
#pragma once

#include "server/formats/export/export.h"
#include "server/formats/export/output.h"

// The options that only some formats take.
enum {
    TAKES_RANGE = 1 << 0,
    TAKES_MAX_ERROR = 1 << 1,
    TAKES_PRINT_SIZE = 1 << 2,
    TAKES_MAP = 1 << 3,
    TAKES_ENGINE = 1 << 4,
    TAKES_SCENERY = 1 << 5,
    TAKES_GPU_INSTANCING = 1 << 6,
};

typedef struct {
    const Terrain *terrain; // what goes out: the region, as a world of its own
    const Grid *grid;
    // Where that lies. Of `world`, only what export_reads_key() names may be read.
    const Terrain *world;
    Rect area;
    const ExportOptions *options;
    FILE *file;
    Notes *notes;
    Progress *progress;
} Export;

typedef struct {
    const char *media_type;
    unsigned takes;
    bool shows_cover; // it needs the paint and the world's palette
    bool (*write)(const Export *export, Error *error);
} Exporter;

extern const Exporter asc_exporter, bundle_exporter, geotiff_exporter, glb_exporter, gltf_exporter,
    map_exporter, png_exporter, prj_exporter, r16_exporter, r32_exporter, reach_bands_exporter,
    stl_exporter;

typedef bool RowWriter(void *context, const int32_t *heights, Error *error);

typedef enum {
    NORTH_FIRST,
    SOUTH_FIRST,
} RowOrder;

// Passes each row of heights to `write`, and reports the progress.
bool export_rows(const Export *export, RowOrder order, RowWriter *write, void *context,
                 Error *error);

// Converts a row of the export's heights.
void export_metres(const Export *export, const int32_t *heights, float for_void, float *metres);

// With a positive dx and a negative dy. A world that has no place is given one in metres with no
// reference system, its north-west sample at (0, 0); `known` is then false.
Georeference export_place(const Export *export);

// For a format that takes its cells from that place: notes cells that were set otherwise at import.
void export_note_cells(const Export *export);

// A value for voids that GIS programs expect, and that none of this ground has.
float export_nodata(const Export *export);

// An area as a terrain of its own, sample for sample.
Terrain *export_crop(const Terrain *terrain, Rect area, Error *error);
