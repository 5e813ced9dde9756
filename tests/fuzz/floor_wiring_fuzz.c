// An output's list of tiles on the first line, and its gains on the second.
#include "client-vr/floor/sound/wiring.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum {
    TILES = 36
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    OutputSettings output = {0};
    memcpy(output.tiles, data, size < PARAM_TEXT_SIZE ? size : PARAM_TEXT_SIZE - 1);
    char *end = strchr(output.tiles, '\n');
    if (end) {
        *end = '\0';
        memcpy(output.gains, end + 1, strlen(end + 1));
    }
    Wiring wiring;
    Error error;
    if (!wiring_read(&output, TILES, &wiring, &error) || wiring.stereo) {
        return 0;
    }
    for (int channel = 0; channel < wiring.channel_count; channel++) {
        bool is_tile = wiring.tiles[channel] >= WIRING_UNUSED && wiring.tiles[channel] < TILES;
        if (!is_tile || !(wiring.gains[channel] > 0 && wiring.gains[channel] <= 10)) {
            abort();
        }
    }
    return 0;
}
