// Any text as an address. Nothing that is accepted may be able to break out of a request's line.
#include "proto/client/address.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Address address;
    if (address_parse(text, "token", &address, &(Error){0})) {
        assert(address.port >= 1 && address.port <= 65535);
        assert(!strpbrk(address.authority, " \r\n/@") && !strpbrk(address.world, " \r\n/?%"));
        assert(*address.token && !strpbrk(address.token, "\r\n"));
    }
    free(text);
    return 0;
}
