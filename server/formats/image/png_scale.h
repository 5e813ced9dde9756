// The text chunk in which an exported PNG says what its pixels measure:
// {"range": [115, 1908], "cell": [66.27, 92.6], "nodata": 0}, under the keyword "Knoll".
#pragma once

#include "server/formats/format.h"

#define PNG_SCALE_KEYWORD "Knoll"
#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum {
    PNG_WHITE = 65535
};

typedef struct {
    double range[2]; // the heights of black and of white
    double cell[2];
    bool black_is_void;
} PngScale;

// The caller frees it.
char *png_scale_to_text(const PngScale *scale);

// Walks a file's chunks without decoding them. That finds a truncated file at once, and the scale
// even where an editor has moved it behind the pixels.
bool png_scale_find(const Import *import, PngScale *scale, bool *found, Error *error);
