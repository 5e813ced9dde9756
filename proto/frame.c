#include "proto/frame.h"

#include "common/base/varint.h"
#include "common/terrain/grid.h"
#include "proto/codec.h"

#include <string.h>

enum {
    FLAG_COMPLETE = 1,
    TILE_HEADER_SIZE = 10,
};

void frame_write_header(uint8_t bytes[FRAME_HEADER_SIZE], FrameHeader header) {
    bytes[0] = FRAME_KIND;
    bytes[1] = header.complete ? FLAG_COMPLETE : 0;
    memcpy(bytes + 2, &header.revision, sizeof header.revision);
    memcpy(bytes + 10, &header.hash, sizeof header.hash);
}

void frame_close_section(Buffer *frame, size_t start, SectionKind kind) {
    size_t length = frame->size - start;
    uint8_t prefix[1 + VARINT_ROOM] = {(uint8_t)kind};
    size_t used = 1 + varint_write(prefix + 1, length);

    buffer_reserve(frame, used);
    memmove(frame->bytes + start + used, frame->bytes + start, length);
    memcpy(frame->bytes + start, prefix, used);
    frame->size += used;
}

void frame_put_message(Buffer *frame, const json_t *message) {
    size_t start = frame->size;
    json_append_to(frame, message);
    frame_close_section(frame, start, SECTION_MESSAGE);
}

static void put_tile(Buffer *frame, SectionKind kind, TileAddress tile, Rect area,
                     const int32_t *values) {
    size_t start = frame->size;
    const uint8_t header[TILE_HEADER_SIZE] = {
        tile.layer,  tile.level, tile.x & 0xff, tile.x >> 8,      tile.y & 0xff,
        tile.y >> 8, area.x0,    area.y0,       rect_width(area), rect_height(area),
    };
    buffer_append(frame, header, sizeof header);
    codec_encode(values, rect_width(area), rect_height(area), frame);
    frame_close_section(frame, start, kind);
}

void frame_put_whole(Buffer *frame, TileAddress tile, int width, int height,
                     const int32_t *samples) {
    put_tile(frame, SECTION_WHOLE, tile, (Rect){0, 0, width, height}, samples);
}

static Rect changed_area(int width, int height, const int32_t *before, const int32_t *after) {
    Rect changed = {0};
    for (int y = 0; y < height; y++, before += width, after += width) {
        Rect run = {0, y, width, y + 1};
        while (run.x0 < run.x1 && before[run.x0] == after[run.x0]) {
            run.x0++;
        }
        while (run.x0 < run.x1 && before[run.x1 - 1] == after[run.x1 - 1]) {
            run.x1--;
        }
        changed = rect_union(changed, run);
    }
    return changed;
}

void frame_put_diff(Buffer *frame, TileAddress tile, Rect part, const int32_t *before,
                    const int32_t *after) {
    int width = rect_width(part);
    Rect area = changed_area(width, rect_height(part), before, after);
    if (rect_is_empty(area)) {
        return;
    }
    int32_t differences[TILE_AREA];
    int32_t *next = differences;
    for (int y = area.y0; y < area.y1; y++) {
        for (int i = y * width + area.x0; i < y * width + area.x1; i++) {
            *next++ = (int32_t)((uint32_t)after[i] - (uint32_t)before[i]);
        }
    }
    put_tile(frame, SECTION_DIFF, tile, rect_moved(area, part.x0, part.y0), differences);
}

bool frame_open(FrameReader *reader, const uint8_t *bytes, size_t size, FrameHeader *header,
                Error *error) {
    if (size < FRAME_HEADER_SIZE) {
        return fail(error, ERROR_INVALID, "frame is truncated in its header");
    }
    if (bytes[0] != FRAME_KIND) {
        return fail(error, ERROR_INVALID, "binary message of kind %d is no frame", bytes[0]);
    }
    header->complete = bytes[1] & FLAG_COMPLETE;
    memcpy(&header->revision, bytes + 2, sizeof header->revision);
    memcpy(&header->hash, bytes + 10, sizeof header->hash);
    *reader = (FrameReader){.next = bytes + FRAME_HEADER_SIZE, .left = size - FRAME_HEADER_SIZE};
    return true;
}

static bool read_tile_header(Section *section, Error *error) {
    if (section->size < TILE_HEADER_SIZE) {
        return fail(error, ERROR_INVALID, "frame is truncated in a tile's header");
    }
    const uint8_t *header = section->bytes;
    section->tile = (TileAddress){.layer = header[0],
                                  .level = header[1],
                                  .x = header[2] | header[3] << 8,
                                  .y = header[4] | header[5] << 8};
    Rect area = {header[6], header[7], header[6] + header[8], header[7] + header[9]};
    bool is_offset = area.x0 > 0 || area.y0 > 0;
    if (rect_is_empty(area) || area.x1 > TILE_SIDE || area.y1 > TILE_SIDE ||
        (section->kind == SECTION_WHOLE && is_offset)) {
        return fail(error, ERROR_INVALID, "frame holds a rectangle that does not fit its tile");
    }
    section->area = area;
    section->bytes += TILE_HEADER_SIZE;
    section->size -= TILE_HEADER_SIZE;
    return true;
}

// False if the frame ends first.
static bool take_section(FrameReader *reader, Section *section) {
    if (reader->left == 0) {
        return false;
    }
    VarintReader rest = {.next = reader->next + 1, .left = reader->left - 1};
    size_t size = (size_t)varint_take(&rest);
    if (rest.has_failed || size > rest.left) {
        return false;
    }
    *section = (Section){.kind = reader->next[0], .bytes = rest.next, .size = size};
    *reader = (FrameReader){.next = rest.next + size, .left = rest.left - size};
    return true;
}

bool frame_next(FrameReader *reader, Section *section, Error *error) {
    if (!take_section(reader, section)) {
        return fail(error, ERROR_INVALID, "frame is truncated in a section");
    }
    bool is_tile = section->kind == SECTION_WHOLE || section->kind == SECTION_DIFF;
    return !is_tile || read_tile_header(section, error);
}
