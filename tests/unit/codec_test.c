#include "common/base/memory.h"
#include "common/terrain/grid.h"
#include "proto/codec.h"

#include "tests/unit/support/wire.h"

// Decodes from and into memory of the exact size, so that ASan sees any step beyond it.
static int32_t *decode(const Buffer *coded, size_t size, int width, int height, Error *error) {
    uint8_t *bytes = size ? memory_copy(coded->bytes, size) : NULL;
    int32_t *values = memory_new(width * height, sizeof *values);
    if (!codec_decode(bytes, size, width, height, values, error)) {
        free(values);
        values = NULL;
    }
    free(bytes);
    return values;
}

TEST(any_values_come_back_exactly) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        int width = 1 + random_below(&seed, TILE_SIDE);
        int height = 1 + random_below(&seed, TILE_SIDE);
        int32_t values[TILE_AREA];
        random_samples(&seed, values, width * height);
        Buffer coded = {0};
        codec_encode(values, width, height, &coded);
        Error error;
        int32_t *decoded = decode(&coded, coded.size, width, height, &error);
        assert_non_null(decoded);
        assert_memory_equal(decoded, values, width * height * sizeof *values);
        free(decoded);
        buffer_free(&coded);
    }
}

TEST(every_truncation_and_a_stray_byte_are_refused) {
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        int width = 1 + random_below(&seed, 12);
        int height = 1 + random_below(&seed, 12);
        int32_t values[TILE_AREA];
        random_samples(&seed, values, width * height);
        Buffer coded = {0};
        codec_encode(values, width, height, &coded);
        Error error;
        for (size_t size = 0; size < coded.size; size++) {
            assert_null(decode(&coded, size, width, height, &error));
            assert_error_says(&error, ERROR_INVALID, size ? "truncated" : "shift");
        }
        buffer_append(&coded, "", 1);
        assert_null(decode(&coded, coded.size, width, height, &error));
        assert_error_says(&error, ERROR_INVALID, "stray");
        buffer_free(&coded);
    }
}

TEST(a_shift_of_32_is_refused) {
    const uint8_t all_zero = 1; // the header of such a block, at the start
    int32_t value;
    Error error;
    assert_true(codec_decode((uint8_t[]){31, all_zero}, 2, 1, 1, &value, &error));
    assert_false(codec_decode((uint8_t[]){32, all_zero}, 2, 1, 1, &value, &error));
    assert_error_says(&error, ERROR_INVALID, "shift");
}

static size_t coded_size(const int32_t *values) {
    Buffer coded = {0};
    codec_encode(values, TILE_SIDE, TILE_SIDE, &coded);
    size_t size = coded.size;
    buffer_free(&coded);
    return size;
}

TEST(whole_metres_cost_no_more_than_whole_steps) {
    uint64_t seed = 3;
    int32_t steps[TILE_AREA];
    int32_t metres[TILE_AREA];
    for (int i = 0; i < TILE_AREA; i++) {
        steps[i] = random_below(&seed, 16) - 8;
        metres[i] = steps[i] * 1024;
    }
    assert_int_equal(coded_size(metres), coded_size(steps));
    assert_in_range(coded_size(steps), 1, TILE_AREA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_values_come_back_exactly),
        cmocka_unit_test(every_truncation_and_a_stray_byte_are_refused),
        cmocka_unit_test(a_shift_of_32_is_refused),
        cmocka_unit_test(whole_metres_cost_no_more_than_whole_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
