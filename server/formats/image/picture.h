// Turns the pixels of an image, whatever its format, into heights: by their brightness, by an
// encoding of heights as colours, or by a legend.
#pragma once

#include "server/formats/image/legend.h"
#include "server/formats/values.h"

enum {
    FULL_LEVEL = 65535,
    USES_PICTURE = USES_RANGE | USES_NODATA | USES_ENCODING | USES_TILE | USES_LEGEND,
};

// From 0 to FULL_LEVEL, whatever the image's depth.
typedef struct {
    uint16_t red, green, blue, alpha;
} Pixel;

// What the file says of itself.
typedef struct {
    int64_t width, height;
    int depth; // bits to a channel, 1 to 16
    bool is_lossy;
    bool black_is_void;
    bool transparent_is_void;  // even where heights go by brightness
    const double *range;       // the heights of black and white; or NULL
    const double *cell;        // or NULL
    const Georeference *place; // or NULL
} PictureFacts;

// What tells heights encoded as colours from a picture of something.
typedef struct {
    int64_t opaque, transparent, coloured; // pixels
    int64_t like_terrain_rgb, like_terrarium;
    int64_t red_change, other_change; // from pixel to pixel, summed
} Tally;

// A zeroed Picture can be freed.
typedef struct {
    Grid grid;
    // The rest is private.
    const Import *import;
    PictureFacts facts;
    Legend legend; // empty unless one was given
    Values values;
    Tally tally;
    int64_t off_legend; // pixels
    double *row;
} Picture;

// Starts the intake too.
bool picture_start(Picture *picture, const Import *import, PictureFacts facts, Error *error);

bool picture_put(Picture *picture, Run run, const Pixel *pixels, Error *error);

// Once every pixel is put. Refuses an image that was plainly read in the wrong way.
bool picture_finish(const Picture *picture, Error *error);

void picture_free(Picture *picture);

// The heights of 0 and of the level `white`: those of --range; else by the scale of the .aux.xml;
// else some that look well on this grid, with a note.
void picture_range(const Import *import, const Grid *grid, int white, double range[2]);
