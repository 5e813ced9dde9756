// Files out. Each format is an Exporter in this folder and a row of the table in export.c.
#pragma once

#include "common/route/reach.h"
#include "common/scenery/model.h"
#include "server/formats/formats.h"

// A choice that was left out is -1, a number NAN, and a whole number 0.
typedef struct {
    int format;       // into export_params' choices, which are the files' extensions
    double region[4]; // west, north, east and south
    double range[2];
    double max_error;
    double print_size;
    int map, material;
    int engine;
    int64_t tile_size;
    int scenery; // a SceneryLevel, or EXPORT_NO_SCENERY
    bool gpu_instancing;
    ReachQuery reach; // for a map of reach; export_params has no rows for it
} ExportOptions;

enum {
    EXPORT_NO_SCENERY = SCENERY_LEVELS
};

extern const char *const export_scenery_names[];

extern const Param export_params[];

// Whether the options suit the format and the world. It is quick, and export_file() checks again.
bool export_check(const ExportOptions *options, const Grid *grid, Error *error);

bool export_is_of_reach(const ExportOptions *options);

const char *export_extension(const ExportOptions *options); // without a dot
const char *export_media_type(const ExportOptions *options);

// Whether an export with these checked options depends on what a key holds.
bool export_reads_key(const ExportOptions *options, const Grid *grid, Key key);

// Writes to an empty, seekable file, and flushes it.
bool export_file(const Terrain *terrain, const ExportOptions *options, FILE *file, Notes *notes,
                 Progress *progress, Error *error);
