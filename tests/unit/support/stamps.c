#include "tests/unit/support/stamps.h"

#include "common/base/text.h"
#include "common/ops/parts/stamp_image.h"
#include "server/store/digest.h"

#include <string.h>

double test_stamp_shade(double column, double row) {
    return (column + 3 * row + column * row) / 52;
}

Buffer test_stamp_bytes(void) {
    Buffer bytes = {0};
    buffer_append(&bytes, &(StampImage){TEST_STAMP_WIDTH, TEST_STAMP_HEIGHT}, sizeof(StampImage));
    for (int row = 0; row < TEST_STAMP_HEIGHT; row++) {
        for (int column = 0; column < TEST_STAMP_WIDTH; column++) {
            uint16_t level = (uint16_t)round_even(test_stamp_shade(column, row) * STAMP_WHITE);
            buffer_append(&bytes, &level, sizeof level);
        }
    }
    return bytes;
}

const char *test_stamp_hash(void) {
    static char hash[STAMP_HASH_LENGTH + 1];
    Buffer bytes = test_stamp_bytes();
    Digest digest = digest_of_bytes(bytes.bytes, bytes.size);
    text_hex(hash, digest.bytes, sizeof digest.bytes);
    buffer_free(&bytes);
    return hash;
}

static bool find_image(Library *library, const char *hash, Buffer *bytes, Error *error) {
    (void)library;
    if (strcmp(hash, test_stamp_hash()) != 0) {
        return fail(error, ERROR_NOT_FOUND, "no such image");
    }
    Buffer image = test_stamp_bytes();
    buffer_append(bytes, image.bytes, image.size);
    buffer_free(&image);
    return true;
}

Library test_stamp_library = {.attachment = find_image};
