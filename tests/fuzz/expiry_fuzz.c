// Any bytes as an invite's expiry. What is read must be never, or a time to come that can be shown.
#include "common/base/memory.h"
#include "proto/json.h"
#include "server/api/worlds/expiry.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

#define NOW INT64_C(1800000000000)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Error error;
    int64_t expires;
    if (expiry_read(text, NOW, &expires, &error) && expires != 0) {
        json_t *shown = json_from_time(expires);
        assert(expires > NOW && json_is_string(shown));
        json_decref(shown);
    }
    free(text);
    return 0;
}
