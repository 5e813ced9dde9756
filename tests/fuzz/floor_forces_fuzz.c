// Any bytes as a recording of forces. One that is accepted is in order, and can be walked on.
#include "client-vr/floor/sensing/recording.h"
#include "client-vr/floor/sensing/steps.h"
#include "tests/fuzz/support/fuzz.h"

#include <math.h>

static void replay(Recording *recording, const Layout *layout) {
    Steps *steps = steps_new(layout, NULL);
    Forces forces = {0};
    for (size_t i = 0; i < recording->count; i++) {
        assert(i == 0 || recording->rows[i - 1].time <= recording->rows[i].time);
        recording_play(recording, recording->rows[i].time, &forces);
        const Feet *feet = steps_update(steps, recording->rows[i].time, &forces, NULL);
        for (const Foot *foot = feet->down; foot < feet->down + feet->down_count; foot++) {
            assert(isfinite(foot->at.x + foot->at.y + foot->heading + foot->velocity.x));
        }
    }
    steps_free(steps);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_append(&text, data, size);
    Layout layout = layout_default();
    Recording recording;
    Error error = {0};
    if (recording_parse(&text, &layout, &recording, &error)) {
        replay(&recording, &layout);
        recording_free(&recording);
    } else {
        assert(error.message[0]);
    }
    buffer_free(&text);
    return 0;
}
