// Any bytes as what a world file keeps for a stamp or an inlay, and as a tile's code.
#include "common/ops/parts/stamp_image.h"
#include "proto/codec.h"
#include "server/store/patch.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

// The first two bytes give the tile's size. Whatever decodes must survive being encoded again.
static void read_tile(const uint8_t *data, size_t size) {
    int width = data[0] % TILE_SIDE + 1;
    int height = data[1] % TILE_SIDE + 1;
    int32_t values[TILE_AREA];
    int32_t again[TILE_AREA];
    Error error;
    if (codec_decode(data + 2, size - 2, width, height, values, &error)) {
        Buffer coded = {0};
        codec_encode(values, width, height, &coded);
        bool is_read = codec_decode(coded.bytes, coded.size, width, height, again, &error);
        assert(is_read && memcmp(values, again, sizeof *values * width * height) == 0);
        buffer_free(&coded);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    read_tile(data, size);

    Error error;
    Buffer bytes = {0};
    buffer_append(&bytes, data, size);
    const StampImage *image = stamp_image_in(&bytes, &error);
    assert(!image || sizeof *image + sizeof *image->levels * image->width * image->height <= size);
    int32_t samples[(TILE_SIDE + 2) * 2];
    patch_decode(&bytes, (int[2]){TILE_SIDE + 2, 2}, samples, &error);
    buffer_free(&bytes);
    return 0;
}
