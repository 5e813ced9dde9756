// Any bytes as a text file. Its lines must be whole, in order, and never blank.
#include "common/base/encoding.h"
#include "proto/text/lines.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_append(&text, data, size);
    bool is_decoded = encoding_from_utf16(&text, &(Error){0});
    int64_t last_number = 0;
    for (LineReader line = {.text = &text}; is_decoded && lines_next(&line);) {
        assert(line.number > last_number && line.size > 0);
        assert(line.bytes + line.size <= text.bytes + text.size);
        assert(!memchr(line.bytes, '\n', line.size) && !memchr(line.bytes, '\r', line.size));
        last_number = line.number;
    }
    buffer_free(&text);
    return 0;
}
