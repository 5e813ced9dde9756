// Nearly every change of bytes makes a text malformed, so that its values are never looked at. One
// mutation in three therefore swaps a whole number for an awkward one.
#include "common/base/memory.h"
#include "common/base/numeric.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

// clang-format off
static const char *const awkward[] = {
    "0", "-0.0", "1", "-1", "2", "3", "0.5", "0.001", "1e-9", "1e-320", "7.25", "30", "63", "64",
    "65", "90", "180", "255", "-360", "1000", "16385", "65536", "1e5", "1e6", "-1e6", "1e9", "-1e9",
    "2147483647", "2147483648", "-2147483648", "9007199254740991", "9223372036854775807", "1e30",
    "1.7e308", "-1.7e308",
};
// clang-format on

static bool is_in_number(uint8_t byte) {
    return isdigit(byte) || byte == '.' || byte == '-';
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    uint64_t random = seed;
    size_t start = size > 0 && random_next(&random) % 3 == 0 ? random_next(&random) % size : size;
    while (start < size && !isdigit(data[start])) {
        start++;
    }
    const char *number = awkward[random_next(&random) % COUNT_OF(awkward)];
    size_t length = strlen(number);
    if (start == size || size + length > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    size_t end = start;
    while (start > 0 && is_in_number(data[start - 1])) {
        start--;
    }
    while (end < size && is_in_number(data[end])) {
        end++;
    }
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, number, length); // NOLINT(bugprone-not-null-terminated-result)
    return start + length + size - end;
}
