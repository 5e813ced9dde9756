// The image of a stamp, and the bytes that a world keeps it as: width and height, then the levels
// row by row, north first. All are uint16.
#pragma once

#include "common/base/buffer.h"
#include "common/base/progress.h"
#include "common/terrain/terrain.h"

enum {
    STAMP_MAX_SIDE = 1024,
    STAMP_WHITE = UINT16_MAX,
    STAMP_HASH_LENGTH = 32,
};

typedef struct {
    uint16_t width, height; // 2 to STAMP_MAX_SIDE
    uint16_t levels[];
} StampImage;

// Appends the image of a terrain. Its lowest ground, and any void, is black; its highest is white.
// A large one is shrunk by averaging.
bool stamp_image_make(const Terrain *terrain, Buffer *bytes, Progress *progress, Error *error);

// Points into `bytes`; NULL if they are not an image.
const StampImage *stamp_image_in(const Buffer *bytes, Error *error);

// Whether a text has the form of the name under which a world keeps an image.
bool stamp_is_hash(const char *text);
