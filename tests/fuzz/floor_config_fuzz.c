// Any bytes as the floor's config. One that is accepted has a floor that the program can hold.
#include "client-vr/floor/config.h"
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_append(&text, data, size);
    static Config config;
    Error error = {0};
    if (config_parse(&text, &config, &error)) {
        int tiles = layout_tile_count(&config.sensing.layout);
        assert(tiles >= 1 && tiles <= LAYOUT_MOST_TILES && *config.world.floor);
    } else {
        assert(error.message[0]);
    }
    buffer_free(&text);
    return 0;
}
