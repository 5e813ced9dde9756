// Any bytes as a frame, through the frame reader, the codec and the replica. Whatever decodes must
// also survive being encoded again.
#include "proto/client/replica.h"
#include "proto/codec.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

static void check_codec(const Section *section) {
    int width = rect_width(section->area);
    int height = rect_height(section->area);
    int32_t values[TILE_AREA];
    int32_t again[TILE_AREA];
    Error error;
    if (codec_decode(section->bytes, section->size, width, height, values, &error)) {
        Buffer coded = {0};
        codec_encode(values, width, height, &coded);
        bool decoded = codec_decode(coded.bytes, coded.size, width, height, again, &error);
        assert(decoded && memcmp(values, again, width * height * sizeof *values) == 0);
        buffer_free(&coded);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    FrameReader reader;
    Section section;
    bool is_open = frame_open(&reader, data, size, &(FrameHeader){0}, &error);
    while (is_open && reader.left > 0 && frame_next(&reader, &section, &error)) {
        if (section.kind == SECTION_WHOLE || section.kind == SECTION_DIFF) {
            check_codec(&section);
        }
    }

    // Two levels of small tiles, so that few bytes make a complete replica.
    Grid grid;
    grid_init(&grid, TILE_SIDE + 6, 6, 1, 1, &error);
    Replica *replica = replica_new(&grid);
    json_t *messages = json_array();
    if (replica_apply(replica, data, size, messages, &error)) {
        replica_check(replica, &error);
    }
    json_decref(messages);
    replica_free(replica);
    return 0;
}
