// The binary frame that a client gets each tick. docs/protocol.md gives the bytes.
#pragma once

#include "common/base/rect.h"
#include "proto/json.h"

enum {
    PROTOCOL_VERSION = 1,
    FRAME_KIND = 1, // the first byte of a frame
    FRAME_HEADER_SIZE = 18,
};

// Why the server closed a socket, beyond RFC 6455's own codes.
enum {
    CLOSE_GOING_AWAY = 1001,
    CLOSE_TOO_LARGE = 1009,
    CLOSE_TRY_LATER = 1013,
    CLOSE_BAD_HELLO = 4400,
    CLOSE_UNAUTHORIZED = 4401,
    CLOSE_NO_WORLD = 4404,
};

typedef struct {
    bool complete; // every tile subscribed to is now at this revision
    int64_t revision;
    uint64_t hash;
} FrameHeader;

typedef struct {
    int layer, level;
    int x, y; // in tiles of that level
} TileAddress;

typedef enum {
    SECTION_MESSAGE = 1,
    SECTION_WHOLE = 2,
    SECTION_DIFF = 3,
    SECTION_SHELF = 4, // these three are scenery_frame.h's
    SECTION_SHELF_DIFF = 5,
    SECTION_EXTENTS = 6,
} SectionKind;

// A frame is a header and then any sections, so a section is encoded once and copied to everyone.
void frame_write_header(uint8_t bytes[FRAME_HEADER_SIZE], FrameHeader header);

// Turns the bytes from `start` on into a section, by slipping its kind and length in front.
void frame_close_section(Buffer *frame, size_t start, SectionKind kind);

void frame_put_message(Buffer *frame, const json_t *message);
void frame_put_whole(Buffer *frame, TileAddress tile, int width, int height,
                     const int32_t *samples);

// Puts the smallest rectangle that holds every change; nothing if there is none. The two
// arrays hold `part` of the tile.
void frame_put_diff(Buffer *frame, TileAddress tile, Rect part, const int32_t *before,
                    const int32_t *after);

typedef struct {
    int kind;             // a SectionKind, or one from a later version
    const uint8_t *bytes; // JSON, or a tile's coded values; lent from the frame
    size_t size;
    TileAddress tile; // these two in a whole tile or a diff
    Rect area;        // not empty, and within 64x64
} Section;

typedef struct {
    const uint8_t *next;
    size_t left; // bytes; there are more sections until this is 0
} FrameReader;

// Any bytes are safe to pass.
bool frame_open(FrameReader *reader, const uint8_t *bytes, size_t size, FrameHeader *header,
                Error *error);
bool frame_next(FrameReader *reader, Section *section, Error *error);
